// Installs the workspace, then runs each argument as a command with pnpm and the workspace's tools on PATH.
// It needs only Node and npm: npx fetches the pinned pnpm.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const commands = ['pnpm install --frozen-lockfile --reporter=append-only --loglevel=error', ...process.argv.slice(2)];

const { status, error } = spawnSync('npx', ['--yes', '--package', packageManager, '-c', commands.join(' && ')], {
  cwd: root,
  stdio: 'inherit',
  env: {
    ...process.env,
    PATH: [join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
    DO_NOT_TRACK: '1',
    TURBO_TELEMETRY_DISABLED: '1',
    TURBO_NO_UPDATE_NOTIFIER: '1',
  },
});
if (error) console.error(`Could not run npx: ${error.message}`);
process.exit(status ?? 1);
