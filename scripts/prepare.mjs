// npm runs this when it installs the repository from its git URL. It builds every published package into dist/NAME,
// where the root's `file:` dependencies point. In the workspace, pnpm overrides those, and there is nothing to do.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { published, root } from './published.mjs';

if (existsSync(join(root, 'node_modules', '.pnpm'))) process.exit(0);

// pnpm cannot take over what npm has just installed here.
rmSync(join(root, 'node_modules'), { recursive: true, force: true });
const { status } = spawnSync(process.execPath, ['scripts/workspace.mjs', 'turbo run build --output-logs=errors-only'], {
  cwd: root,
  stdio: 'inherit',
});
if (status !== 0) process.exit(status ?? 1);

rmSync(join(root, 'dist'), { recursive: true, force: true });
for (const { name, folder, manifest } of published) {
  const target = join(root, 'dist', name);
  for (const entry of manifest.files) cpSync(join(folder, entry), join(target, entry), { recursive: true });
  // npm installs nothing for a linked package, so the root lists what they all need.
  const alone = { ...manifest, dependencies: undefined, devDependencies: undefined, scripts: undefined };
  writeFileSync(join(target, 'package.json'), `${JSON.stringify(alone, null, 2)}\n`);
}
