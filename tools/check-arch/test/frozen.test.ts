// Changes are planted in a copy of the real @hccl/legacy, beside its committed snapshot.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkArchitecture, readRules } from '../src/index.js';
import { checkArch, folderWith } from './support.js';

const rules = {
  ...readRules(join(import.meta.dirname, '../hccl.rules.json')),
  boundaries: [],
  diagram: undefined,
};
const LEGACY = 'packages/legacy';

function legacyWith(file: string, from: string | RegExp, to: string) {
  const root = folderWith({ 'check-arch.json': JSON.stringify(rules) });
  for (const part of [`${LEGACY}/src`, `${LEGACY}/surface.txt`]) {
    cpSync(join(import.meta.dirname, '../../..', part), join(root, part), { recursive: true });
  }
  const path = join(root, LEGACY, 'src', file);
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
  return root;
}

test.each([
  ['a new export', 'index.ts', /$/, 'export const more = 1;', 'New: `export more'],
  ['all of another package', 'index.ts', /$/, "export * from '@hccl/ops';", '@hccl/ops'],
  ['a lost export', 'index.ts', 'aclrtDestroyStream, ', '', 'Gone: `export aclrtDestroyStream'],
  ['a number', 'common/constants.ts', 'REDUCE_MAX = 2', 'REDUCE_MAX = 4', 'HCCL_REDUCE_MAX = 4'],
  [
    'the order of arguments',
    'operators/even.ts',
    /(sendBuf: Pointer,)\s+(recvBuf: Pointer,)/,
    '$2 $1',
    'HcclAllReduce(recvBuf',
  ],
  ['a field', 'common/types.ts', 'hcclAlgo?', 'hcclAlgo', 'hcclAlgo: string'],
])('%s changes the surface', (_, file, from, to, message) => {
  const { violations } = checkArchitecture(legacyWith(file, from, to), rules);
  expect(violations).toContainEqual(
    expect.objectContaining({ constraint: 'frozen', message: expect.stringContaining(message) }),
  );
});

test('comments, bodies and private names do not', () => {
  const root = legacyWith('common/results.ts', /A few words|unknown error|recentMessage/g, 'other');
  expect(checkArchitecture(root, rules).violations).toEqual([]);
});

test('an export whose type is not written out is refused', () => {
  const root = legacyWith('index.ts', /$/, 'export const vague = Math.random();');
  expect(() => checkArchitecture(root, rules)).toThrow(
    /index.ts is part of a frozen surface.*type annotation/,
  );
});

test('the check fails without a snapshot, and --freeze takes one, with the private types in use', () => {
  const root = legacyWith('index.ts', /$/, 'type Hidden = 1; export type Shown = Hidden[];');
  rmSync(join(root, LEGACY, 'surface.txt'));
  expect(checkArchitecture(root, rules).violations[0].message).toContain('--freeze');
  expect(checkArch(root, '--freeze').status).toBe(0);
  expect(readFileSync(join(root, LEGACY, 'surface.txt'), 'utf8')).toContain('type Hidden = 1;');
});
