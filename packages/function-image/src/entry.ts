/** The function's program. Started as a worker, it answers calls. */
export const MAIN = new URL('program/main.js', import.meta.url);

/** The module that runs the program on the default exports of `modules`. All are given as they are to be imported. */
export function entryFor(main: string, modules: readonly string[]): string {
  const names = modules.map((_, index) => `composition${index}`);
  return [
    `import { main } from ${JSON.stringify(main)};`,
    ...modules.map((module, index) => `import ${names[index]} from ${JSON.stringify(module)};`),
    // No function is written here: a module that has one keeps its source in the bundle, and this one's holds paths.
    `main([${names.map((name) => `${name}.default ?? ${name}`)}]);`,
  ].join('\n');
}
