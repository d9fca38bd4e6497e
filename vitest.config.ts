import { defineConfig } from 'vitest/config';

const everywhere = (suffix: string): string[] => [`{packages,apps}/*/test/**/*${suffix}`, `test/*${suffix}`];

// Built packages load through Node, as they do for users, and not through Vite.
const shared = { server: { deps: { external: [/\/dist\//] } }, testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...shared, name: 'unit', include: everywhere('.test.ts'), exclude: everywhere('.cluster.test.ts') } },
      { test: { ...shared, name: 'cluster', include: everywhere('.cluster.test.ts') } },
    ],
  },
});
