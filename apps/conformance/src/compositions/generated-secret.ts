import { compose, generatedSecret, secretValue } from '@trivet/core';
import { secret } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'Login', spec: z.object({ user: z.string() }) },
  ({ user }) => {
    const auth = generatedSecret('auth', { keys: ['password'], stringData: { [user]: 'yes' } });
    secret('url', { stringData: { url: `postgres://${user}:${secretValue(auth, 'password')}@db` } });
    return { secret: auth.metadata.name };
  },
);
