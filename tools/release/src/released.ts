import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { abiVersionOf, breaksOf, contractOf, type Guards } from './contract.js';

const REPORT = 'packages/plugin-api/api/hcomm-plugin-api.api.md';
const RELEASED = 'tools/release/released/contract.api.md';
const GUARDS = 'tools/release/released/guards.json';

/** Throws if the contract has broken since the last release, unless `ABI_VERSION` has risen. */
export function checkContract(root: string): { readonly abiHasRisen: boolean } {
  const read = (path: string): string => readFileSync(join(root, path), 'utf8');
  const [released, now] = [RELEASED, REPORT].map((path) => contractOf(read(path)));
  const abiHasRisen = abiVersionOf(now) > abiVersionOf(released);
  const breaks = abiHasRisen ? [] : breaksOf(released, now, JSON.parse(read(GUARDS)) as Guards);
  if (breaks.length === 0) return { abiHasRisen };
  throw new Error(
    [
      'The plugin contract has changed incompatibly since the last release:',
      ...breaks.map((each) => `  ${each}`),
      `Put what is new behind an optional symbol, and name the guard of a grown list in ${GUARDS}. Or raise ABI_VERSION.`,
    ].join('\n'),
  );
}

/** Makes today's contract the one that later changes must keep. */
export function recordContract(root: string): void {
  copyFileSync(join(root, REPORT), join(root, RELEASED));
  writeFileSync(join(root, GUARDS), '{}\n');
}
