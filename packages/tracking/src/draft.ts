import { markNew } from './fence.js';
import { isPlainObject } from './json.js';
import { exprOf, isPending, rebind } from './pending.js';
import { refuse } from './run.js';

const isData = (value: unknown): value is object => !isPending(value) && (Array.isArray(value) || isPlainObject(value));

/**
 * Lets `change` rewrite `data` through a write proxy, to which Pending values may be assigned.
 * The proxy closes when `change` returns: a late write would be lost, so it is refused.
 */
export function withDraft<Data extends object>(data: Data, change: (draft: Data) => void): void {
  let open = true;
  const proxies = new Map<object, object>();

  const checkOpen = (): void => {
    if (!open) refuse('edit-closed', 'A draft was changed after its edit had ended.', 'Change it inside the callback.');
  };

  const writer: ProxyHandler<object> = {
    get: (target, key) => proxies.get(Reflect.get(target, key)) ?? Reflect.get(target, key),
    set(target, key, value) {
      checkOpen();
      return Reflect.set(target, key, value);
    },
    deleteProperty(target, key) {
      checkOpen();
      return Reflect.deleteProperty(target, key);
    },
  };

  // Only what the draft started with is wrapped: what the user assigns stays their own object, as in plain JavaScript.
  const wrap = (value: unknown): void => {
    if (!isData(value)) return;
    proxies.set(value, markNew(new Proxy(value, writer)));
    Object.values(value).forEach(wrap);
  };

  wrap(data);
  try {
    change(proxies.get(data) as Data);
  } finally {
    open = false;
    // Lifted code may have made a part of the draft stand for a list or an object that depends on the spec.
    for (const [target, proxy] of proxies) {
      const expr = exprOf(proxy);
      if (expr) rebind(target, expr);
    }
  }
}
