// Ids and status fields that depend on the way through the body. kro stores the first, and types the second.
import { compose, each, isReady, scope, when } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  env: z.enum(['dev', 'prod']),
  on: z.boolean(),
  size: z.int().min(1).default(1),
  host: z.string().optional(),
  queues: z.array(z.string()).default([]),
  db: z.object({ name: z.string(), port: z.int().optional() }).optional(),
});

function tier(env: string) {
  if (env === 'prod') return 'gold';
  return 'bronze';
}

export default compose({ apiVersion: 'cases.example.com/v1', kind: 'Branches', spec }, (s) => {
  if (s.size > 9) throw new Error('too large');
  const put = (id: string, v: unknown = 1) => configMap(id, { data: { v: `${v}` } });
  const main = put('spec');
  put(`tier-${tier(s.env)}`);
  put(s.host ? 'public' : 'private');

  const roles = ['reader'];
  if (s.on) roles.push('writer');
  for (const role of roles) put(`role-${role}`);
  for (const name of ['a', 'b'].filter((name) => name === 'a' || s.size > 1)) put(`part-${name}`);

  if (s.env === 'dev') put('either', 'dev');
  if (s.env === 'prod') put('either', 'prod');
  for (const queue of s.queues) put(`queue-${queue}`, queue);
  each('copy', s.queues, (queue) => put('of', queue));
  const db = when(s.db, () => scope('db', () => put('read-replica', s.db?.name)));

  const status: Record<string, unknown> = { roles, uid: main.metadata.uid, ready: isReady(db) };
  let limits = { size: 1, label: 'small' };
  if (s.on) limits = { size: s.size, label: 'large' };
  status.limits = limits;
  status.chosen = s.size > 2 ? { size: 3 } : { size: 2 };
  if (s.host) status.url = `https://${s.host}`;
  if (s.on) status.extra = { env: s.env };
  return status;
});
