/** The source of a composition with `count` independent `if`s that push to one list. */
export function withConditions(count: number): string {
  const flags = Array.from({ length: count }, (_, index) => `flag${index}`);
  return `import { compose } from '@trivet/core';
import { deployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({ ${flags.map((flag) => `${flag}: z.boolean().default(false)`).join(', ')} });

export default compose({ apiVersion: 'bench.example.com/v1', kind: 'Flags', spec }, (spec) => {
  const args = ['serve'];
  ${flags.map((flag) => `if (spec.${flag}) args.push('--${flag}');`).join('\n  ')}
  const labels = { app: 'flags' };
  const containers = [{ name: 'main', image: 'flags:1', args }];
  deployment('web', { spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } } });
});
`;
}
