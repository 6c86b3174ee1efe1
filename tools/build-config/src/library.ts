import type { Options } from 'tsup';

/** ESM and CJS from `src/index.ts`. Declarations are a task of their own: `tsup --dts-only`. */
export function library(overrides: Options = {}): Options {
  return {
    entry: ['src/index.ts'],
    format: ['esm', 'cjs'],
    target: 'node20',
    platform: 'node',
    shims: true,
    removeNodeProtocol: false,
    clean: !process.argv.includes('--dts-only'),
    silent: true,
    ...overrides,
  };
}
