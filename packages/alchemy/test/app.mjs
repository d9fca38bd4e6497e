// An Alchemy program, as a user would write it. Its argument has the instance's props. Without a spec there is no instance.
import { TrivetInstance } from '@trivet/alchemy';
import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import alchemy from 'alchemy';
import { z } from 'zod';

const { spec, phase, code = 'one', ...props } = JSON.parse(process.argv[2]);

const Shop = compose(
  {
    apiVersion: 'example.com/v1',
    kind: 'Shop',
    spec: z.object({ greeting: z.string(), licence: z.string(), fixedName: z.string().optional() }),
  },
  ({ greeting, licence, fixedName }) => {
    if (greeting === 'throw') throw new Error(`No good: ${licence}`);
    const settings = configMap('settings', { metadata: { name: fixedName }, data: { greeting, licence, code } });
    return { uid: settings.metadata.uid, echo: `licence=${licence}` };
  },
);

const app = await alchemy('test', { stage: 'test', password: 'test', noTrack: true, phase });
if (spec) {
  const { LICENCE } = process.env;
  const withSecret = { ...spec, licence: LICENCE ? alchemy.secret(LICENCE) : 'free' };
  const { status, revision } = await TrivetInstance('shop', { composition: Shop, ...props, spec: withSecret });
  console.log(`output ${JSON.stringify({ status, revision })}`);
}
await app.finalize();
