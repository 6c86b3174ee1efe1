import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/*.full.test.ts'],
    // Tests start whole jobs on few cores. The deadline only catches hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Built packages load as Node would load them, so that each exists once.
    server: { deps: { external: [/\/dist\//] } },
  },
});
