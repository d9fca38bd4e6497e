import type { Incoming } from './connections.js';
import { ClientError } from './errors.js';

/** As many as Go follows. */
const MOST = 10;

/** An answer that says to send the same request elsewhere. */
export class Redirect {
  constructor(readonly location: string) {}

  /** A 303 after a write means that it was dealt with, so that it must not be sent again. */
  static of({ status, headers: { location } }: Incoming, method: string): Redirect | undefined {
    const isMoved = [301, 302, 307, 308].includes(status) || (status === 303 && method === 'GET');
    return isMoved && location ? new Redirect(location) : undefined;
  }

  /** Where to go next, having been to all of `trail`. Credentials go along, as kubectl's do, but never in the clear. */
  next(trail: readonly URL[], from: URL): URL {
    const fix = "Put the API server's own address in your kubeconfig.";
    if (trail.length >= MOST) throw new ClientError('kubeconfig', `${from.origin} redirects without end.`, fix);
    const to = URL.canParse(this.location, from.href) ? new URL(this.location, from) : undefined;
    if (to && ['https:', from.protocol].includes(to.protocol)) return to;
    throw new ClientError('tls', `${from.origin} redirects to an address that is not HTTPS.`, fix);
  }
}
