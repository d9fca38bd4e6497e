import { currentRun, type Expr, fromExpr, refuse } from '@trivet/tracking';
import { type Tracer, tracerOf } from './tracer.js';

export const SELF_KEYS = ['name', 'namespace', 'labels', 'annotations', 'uid'];

/** Stands for the UID of a custom resource that does not exist yet. */
export const SAMPLE_UID = '00000000-0000-4000-8000-000000000000';

/**
 * The prototype of every `self`. JavaScript asks it for exactly the keys that `self` lacks, so it sees a misspelling
 * while `self` stays an ordinary object, which can be spread and cloned.
 */
const watchUnknownKeys = new Proxy(Object.prototype, {
  get(prototype, key, self): unknown {
    if (typeof key === 'symbol' || key in prototype) return Reflect.get(prototype, key, self);
    return tracerOf(currentRun())?.readUnknownSelfKey?.(key);
  },
});

function refuseUid(): never {
  return refuse(
    'no-uid',
    'self.uid is the UID of a custom resource, and this instance is none: a direct deploy makes only its objects.',
    'Use self.name and self.namespace, or deploy through a controller. To render it in a test, give the option uid.',
  );
}

/** The second argument of a body, for an instance or a nested composition that is called `name`. */
export function createSelf(tracer: Tracer, name: Expr): object {
  const { namespace, labels, annotations, uid } = tracer.self;
  const self = {
    __proto__: watchUnknownKeys,
    name: fromExpr(name),
    namespace: fromExpr(namespace),
    labels: fromExpr(labels),
    annotations: fromExpr(annotations),
  };
  return Object.defineProperty(self, 'uid', uid ? { value: fromExpr(uid) } : { get: refuseUid });
}
