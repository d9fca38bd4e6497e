import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo deploys the web app, shows its status and cleans up', async () => {
  const demo = join(import.meta.dirname, '../dist/demo.js');
  const { stdout } = await promisify(execFile)(process.execPath, [demo], { env: { ...process.env, NO_COLOR: '1' } });
  expect(stdout).toMatch(/Pods are simulated.*shop in default: healthy.*url: http:\/\/127\..*shop is gone/s);
});
