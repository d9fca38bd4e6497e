import { channel } from 'node:diagnostics_channel';

const userCode = channel('trivet.user-code');

/**
 * Says that the user's code is about to run, and may never return. A program that handles signals cannot do so
 * meanwhile, so the command line listens for this, and lets a signal end the process.
 */
export function announceUserCode(): void {
  if (userCode.hasSubscribers) userCode.publish(undefined);
}
