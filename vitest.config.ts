import { defineConfig } from 'vitest/config';

const everywhere = (suffix: string): string[] => [`{packages,apps}/*/test/**/*${suffix}`, `test/*${suffix}`];

const shared = {
  // Built packages load through Node, as they do for users, and not through Vite.
  server: { deps: { external: [/\/dist\//] } },
  // The test files keep the cores busy. Go programs then waste less with one thread each, and fewer garbage collections.
  env: { GOGC: '400', GOMAXPROCS: '1' },
  testTimeout: 240_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    // One more than two cores can run, since many files mostly wait for a controller.
    maxWorkers: 3,
    projects: [
      { test: { ...shared, name: 'unit', include: everywhere('.test.ts'), exclude: everywhere('.cluster.test.ts') } },
      { test: { ...shared, name: 'cluster', include: everywhere('.cluster.test.ts') } },
    ],
  },
});
