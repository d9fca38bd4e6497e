import type { Client } from '@trivet/client';
import { dig } from '../json.js';
import { localUser } from '../state/holder.js';

const REVIEW = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };

/** The user's name in the cluster. Before Kubernetes 1.28, or if it will not say, their name on this machine. */
export async function whoAmI(client: Client): Promise<string> {
  const path = `/apis/${REVIEW.apiVersion}/selfsubjectreviews`;
  const review = await client.request({ method: 'POST', path, body: REVIEW }).catch(() => undefined);
  return String(dig(review, 'status', 'userInfo', 'username') ?? localUser());
}
