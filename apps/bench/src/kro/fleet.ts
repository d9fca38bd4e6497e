import { compose } from '@trivet/core';
import { deployment, service } from '@trivet/kinds';
import { z } from 'zod';
import { bodies } from './bodies.js';

const count = Number(process.env.BENCH_SIZE);
const spec = z.object({ image: z.string().default('shop:1'), prod: z.boolean().default(false) });

export default compose({ apiVersion: 'bench.trivet.dev/v1', kind: 'Fleet', spec }, ({ image, prod }) => {
  for (let index = 0; index < count / 2; index++) {
    const body = bodies(`app${index}`, image, prod ? 3 : 1);
    deployment(`web${index}`, body.deployment);
    service(`svc${index}`, body.service);
  }
});
