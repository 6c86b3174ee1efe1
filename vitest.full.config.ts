import { defineConfig } from 'vitest/config';
import quick from './vitest.config.js';

export default defineConfig({
  test: {
    ...quick.test,
    include: ['{packages,apps,tools}/*/test/**/*.full.test.ts'],
    exclude: ['**/node_modules/**'],
    testTimeout: 900_000,
    hookTimeout: 1_800_000,
    maxWorkers: 1,
  },
});
