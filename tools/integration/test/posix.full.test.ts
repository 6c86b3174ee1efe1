// The addon as macOS gets it, with `posix.cc` in place of Linux's own calls.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { run, Running } from '@hccl/test-cluster';
import { beforeAll, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..', '..');
const timeoutMs = 850_000;

/** Tests of /proc and of memfd. `single-copy.test.ts` is about `process_vm_readv`. */
const OF_LINUX = ['/proc alone works', 'a /dev/shm with'];

/** The packages link to each other by relative paths, so all in the copy load its addon. */
let copy: string;
beforeAll(async () => {
  copy = mkdtempSync(join(tmpdir(), 'hccl-posix-'));
  const filter = (path: string): boolean => basename(path) !== 'prebuilds';
  const files = ['package.json', 'tsconfig.json', 'tsconfig.base.json', 'vitest.config.ts'];
  for (const name of ['packages', 'apps', 'tools', ...files]) {
    cpSync(join(ROOT, name), join(copy, name), { recursive: true, verbatimSymlinks: true, filter });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  const baseComm = join(copy, 'packages', 'base-comm');
  await run([process.execPath, join(baseComm, 'native', 'build.js'), '--posix'], { timeoutMs });
  const addon = readFileSync(join(baseComm, 'prebuilds', `linux-${process.arch}`, 'hcomm.node'));
  expect(['memfd_create', 'eventfd', 'epoll'].filter((call) => addon.includes(call))).toEqual([]);
  return () => rmSync(copy, { recursive: true });
});

test.each(['packages/base-comm', 'tools/integration/test/faults'])('%s passes', async (folder) => {
  const vitest = [process.execPath, join(ROOT, 'node_modules', 'vitest', 'vitest.mjs'), 'run'];
  const chosen = ['--exclude', '**/single-copy.test.ts', '-t', `^(?!.*(${OF_LINUX.join('|')}))`];
  const { code, stdout, stderr } = await new Running([...vitest, folder, ...chosen], {
    cwd: copy,
    timeoutMs,
  }).done;
  expect(code, stdout + stderr).toBe(0);
});
