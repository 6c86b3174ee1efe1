import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** How children run. The sanitizer tests set it, to run these same tests on another build. */
export interface Build {
  /** A copy of this package. */
  readonly folder: string;
  readonly node: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Multiplies the rounds of the fuzzers. */
  readonly effort: number;
}

export const BUILD: Build = process.env.BASE_COMM_BUILD
  ? (JSON.parse(process.env.BASE_COMM_BUILD) as Build)
  : { folder: PACKAGE, node: [process.execPath], env: {}, effort: 1 };

export function fixture(name: string): string[] {
  return [...BUILD.node, '--expose-gc', join(BUILD.folder, 'test', 'fixtures', name)];
}
