import type { Hook, HookEvent } from '@trivet/core/backend';
import type { HookOptions } from '../options.js';
import type { Session } from '../session.js';
import type { RecordedRelease } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import { hooksFor } from './decide.js';

/** The hooks of the releases in one record. */
export class Hooks {
  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly options: HookOptions,
  ) {}

  /** Those of `hooks` that are to run for an event. */
  due(hooks: readonly Hook[], event: HookEvent): Hook[] {
    return this.options.hooks === false ? [] : hooksFor(hooks, event);
  }

  /** Runs those that are due, and notes what they leave in the release's record. */
  async run(key: string, hooks: readonly Hook[], event: HookEvent): Promise<void> {
    const due = this.due(hooks, event);
    if (due.length === 0) return;
    const { HookRunner } = await import('./hook-runner.js');
    const runner = new HookRunner(this.session, this.store, this.recorded(key).namespace, event);
    try {
      await runner.run(due);
    } finally {
      const { leftByHooks = [] } = this.recorded(key);
      const stayed = leftByHooks.filter((object) => !runner.deleted.includes(object));
      this.change(key, { leftByHooks: [...new Set([...stayed, ...runner.left])] });
    }
  }

  recorded(key: string): RecordedRelease {
    return this.store.record.releases?.[key] as RecordedRelease;
  }

  change(key: string, changes: Partial<RecordedRelease>): void {
    this.store.noteRelease(key, { ...this.recorded(key), ...changes });
  }
}
