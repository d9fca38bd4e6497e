// After kro's examples/kubernetes/job-example: a migration whose name changes with what it runs.
import { createHash } from 'node:crypto';
import { compose, declared, edit } from '@trivet/core';
import { configMap, simpleDeployment, simpleJob } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  image: z.string().default('registry.example.com:5000/team/app:1.2.3'),
  migrate: z.boolean().default(true),
  shards: z.int().min(0).default(1),
  team: z.string().optional(),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'JobThenDeployment', spec }, (s, self) => {
  const last = s.image.split('/').pop()!;
  const [name, tag = 'latest'] = last.split(':');
  const before = [];
  if (s.migrate) {
    const hash = createHash('sha256').update(s.image).digest('hex').substring(0, 8);
    before.push(simpleJob('migrate', { metadata: { name: `${self.name}-${hash}` }, image: s.image, command: ['migrate'] }));
  }
  for (let shard = 0; shard < s.shards; shard++) {
    configMap(`shard-${shard}`, { data: { index: String(shard).padStart(2, '0'), peers: `${s.shards - 1}` } });
  }
  simpleDeployment('app', { image: s.image, env: { APP: name[0].toUpperCase() + name.slice(1) } }, { dependsOn: before });
  for (const handle of declared()) {
    edit(handle, (draft) => {
      draft.metadata.labels['app.kubernetes.io/version'] = tag;
      if (s.team) draft.metadata.annotations.team = s.team;
    });
  }
});
