import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, Running } from '@hccl/test-cluster';
import { beforeEach, expect, test } from 'vitest';
import { PACKAGE } from './support/build.js';

const EXAMPLE = /```js\n(.*?)```/s.exec(readFileSync(join(PACKAGE, 'README.md'), 'utf8'))![1];

/** A copy of the package without its addon. */
let copy: string;
beforeEach(() => {
  copy = mkdtempSync(join(tmpdir(), 'hcomm-package-'));
  for (const name of ['package.json', 'dist', 'native']) {
    cpSync(join(PACKAGE, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(PACKAGE, 'node_modules'), join(copy, 'node_modules'));
  writeFileSync(join(copy, 'example.js'), EXAMPLE);
  return () => rmSync(copy, { recursive: true });
});

const runExample = () => run([process.execPath, join(copy, 'example.js')]);
const build = (CXX?: string) =>
  new Running([process.execPath, join(copy, 'native', 'build.js')], { env: { CXX } }).done;

test("the README's example runs on the addon", async () => {
  symlinkSync(join(PACKAGE, 'prebuilds'), join(copy, 'prebuilds'));
  expect(await runExample()).toBe('11 22 33 over shared memory\n');
});

test('without a compiler the build says so, and the example still runs', async () => {
  const outcome = await build(join(copy, 'no-compiler'));
  expect(outcome).toMatchObject({ code: 0, stderr: expect.stringContaining('No C++ compiler') });
  expect(await runExample()).toBe('11 22 33 over TCP\n');
});

test('a compile error fails the build', async () => {
  for (const folder of ['binding', 'executor', 'memory', 'transport'])
    rmSync(join(copy, 'native', folder), { recursive: true });
  writeFileSync(join(copy, 'native', 'kernels', 'reduce.cc'), '#error planted\n');
  expect(await build()).toMatchObject({ code: 1, stderr: expect.stringContaining('planted') });
  expect(existsSync(join(copy, 'prebuilds'))).toBe(false);
});
