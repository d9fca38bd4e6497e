// After the configuration in Grafana's chart: an INI file, data sources as JSON, and a script that is built in a loop.
import { createHash } from 'node:crypto';
import { compose } from '@trivet/core';
import { configMap, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  ini: z.record(z.string(), z.record(z.string(), z.string())).default({ log: { mode: 'console' } }),
  plugins: z.array(z.string()).default([]),
  datasources: z.array(z.object({ name: z.string(), type: z.string(), url: z.url(), isDefault: z.boolean().optional() })).default([]),
  dashboards: z.record(z.string(), z.object({ gnetId: z.int().optional(), revision: z.int().default(1), url: z.string().optional() })).default({}),
});

function toIni(sections: Record<string, Record<string, string>>) {
  let text = '';
  for (const [section, settings] of Object.entries(sections)) {
    text += `[${section}]\n`;
    for (const key in settings) text += `${key} = ${settings[key]}\n`;
  }
  return text;
}

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'Grafana', spec }, (v) => {
  if (v.datasources.filter((source) => source.isDefault).length > 1) throw new Error('only one data source can be the default');
  const script = ['#!/usr/bin/env sh', 'set -euf'];
  Object.entries(v.dashboards).forEach(([name, { gnetId, revision, url }]) => {
    if (!url && !gnetId) return;
    script.push(`curl -sf "${url ?? `https://grafana.com/api/dashboards/${gnetId}/revisions/${revision}/download`}" > "\${DIR}/${name}.json"`);
  });
  const data: Record<string, string> = {
    'grafana.ini': toIni(v.ini),
    'datasources.yaml': JSON.stringify({ apiVersion: 1, datasources: v.datasources.map((source) => ({ access: 'proxy', ...source })) }, null, 2),
  };
  if (script.length > 2) data['download.sh'] = script.join('\n');
  configMap('config', { data });
  const checksum = createHash('sha256').update(JSON.stringify(data)).digest('hex');
  simpleDeployment('grafana', {
    image: 'grafana/grafana',
    env: { CHECKSUM: checksum, ...(v.plugins.length > 0 && { GF_INSTALL_PLUGINS: v.plugins.join(',') }) },
  });
});
