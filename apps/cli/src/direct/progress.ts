import type { ProgressEvent } from '@trivet/direct';
import { withFlags } from '../frame/option-flags.js';
import { named, oneLine } from './style.js';

/** Shows the events of one operation. */
export interface Progress {
  onEvent(event: ProgressEvent): void;
  /** A line that stays, such as one of the debug log. */
  line(text: string): void;
  /** Writes out what is pending, leaves the cursor below it, and writes no more until the result is called. */
  pause(): () => void;
  end(): void;
}

/** What to say of an event that is about no one resource. */
export function remark(event: ProgressEvent): string | undefined {
  if (event.type === 'warning') {
    if (event.deletes) return event.message;
    const subject = event.id ? `${event.id}: ` : '';
    return oneLine(`warning: ${subject}${withFlags(event.message, event.options)}`);
  }
  if (event.type === 'locked') return oneLine(`Waiting for the lock, which ${event.holder} holds.`);
  return event.type === 'started' && event.operation === 'restore' ? 'That failed. Going back.' : undefined;
}

/** One line for each thing that happens, for a pipe or a log. */
export function plainProgress(stream: NodeJS.WritableStream): Progress {
  const waited = new Set<string>();
  let pending = '';
  let isPaused = false;
  const flush = (): void => {
    if (isPaused) return;
    if (pending) stream.write(pending);
    pending = '';
  };
  // A write to a pipe blocks, so a burst of events shares one.
  const line = (text: string): void => {
    if (!pending) setImmediate(flush);
    pending += `${text}\n`;
  };
  const say = (event: ProgressEvent): string | undefined => {
    if (event.type === 'started' || event.type === 'locked' || event.type === 'warning') return remark(event);
    const subject = oneLine([`${event.id}:`, named(event.object)].filter(Boolean).join(' '));
    const hasWaited = waited.delete(event.id);
    if (event.type === 'waiting') waited.add(event.id);
    if (event.type === 'ready' && event.hook) return `${subject} ran as a ${event.hook} hook`;
    if (event.type === 'ready') return hasWaited ? `${subject} ready` : undefined;
    if (event.type === 'applied') return `${subject} ${event.change}`;
    if (event.type === 'deleted') return `${subject} deleted`;
    return oneLine(`${subject} ${event.type}: ${event.reason}`);
  };
  return {
    line,
    pause() {
      flush();
      isPaused = true;
      return () => {
        isPaused = false;
        setImmediate(flush);
      };
    },
    end() {
      isPaused = false;
      flush();
    },
    onEvent(event) {
      const text = say(event);
      if (text) line(text);
    },
  };
}
