import { commands } from './commands.js';
import { overview } from './overview.js';

/** Runs the command line and sets the exit code. The overview is kept apart so that it loads nothing else. */
export async function main(argv: readonly string[]): Promise<void> {
  // A reader that has seen enough, as `head` has, is no failure, and must not stop a deploy halfway.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
  if (argv.every((word) => ['--help', '-h', 'help'].includes(word))) {
    process.stdout.write(overview(commands));
    return;
  }
  const { dispatch } = await import('./dispatch.js');
  process.exitCode = await dispatch(argv);
}
