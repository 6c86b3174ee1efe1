import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { run, Running, runJob, localHost } from '@hccl/test-cluster';
import { beforeAll, describe, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..', '..');
const TESTS = [
  'kernels',
  'programs',
  'one-sided',
  'transports',
  'lifetimes',
  'sequences',
  'fuzz',
  'microcode-fuzz',
];
const timeoutMs = 850_000;

const ALLOCATOR = 'allocator_may_return_null=1:max_allocation_size_mb=512';
const SANITIZERS = [
  {
    sanitize: 'address,undefined',
    runtime: 'libasan.so',
    // Node leaves memory to the kernel at exit.
    options: { ASAN_OPTIONS: `${ALLOCATOR}:detect_leaks=0` },
  },
  {
    sanitize: 'thread',
    runtime: 'libtsan.so',
    // Node is not instrumented, so its own atomics are invisible and its calls would look like races.
    options: { TSAN_OPTIONS: `${ALLOCATOR}:halt_on_error=1:ignore_noninstrumented_modules=1` },
  },
];

describe.each(SANITIZERS)('the addon under $sanitize', ({ sanitize, runtime, options }) => {
  /** A copy of the packages. They link to each other by relative paths, so all load its addon. */
  let copy: string;
  let node: string[];

  beforeAll(async () => {
    copy = mkdtempSync(join(tmpdir(), 'hccl-sanitized-'));
    const filter = (path: string): boolean => basename(path) !== 'prebuilds';
    cpSync(join(ROOT, 'packages'), join(copy, 'packages'), {
      recursive: true,
      verbatimSymlinks: true,
      filter,
    });
    cpSync(
      join(import.meta.dirname, 'fixtures', 'mixed-calls.js'),
      join(copy, 'packages', 'ops', 'mixed-calls.js'),
    );
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    const build = join(copy, 'packages', 'base-comm', 'native', 'build.js');
    await run([process.execPath, build, '--sanitize', sanitize], { timeoutMs });
    const libraries = [runtime, 'libstdc++.so'].map((name) =>
      run([process.env.CXX || 'c++', `-print-file-name=${name}`]),
    );
    const preload = (await Promise.all(libraries)).map((path) => path.trim()).join(':');
    node = ['env', `LD_PRELOAD=${preload}`, process.execPath];
    return () => rmSync(copy, { recursive: true });
  });

  test("passes base-comm's tests, with longer fuzzing", async () => {
    const build = { folder: join(copy, 'packages', 'base-comm'), node, env: options, effort: 10 };
    const vitest = [
      process.execPath,
      join(ROOT, 'node_modules', 'vitest', 'vitest.mjs'),
      'run',
      '--root',
      ROOT,
    ];
    const files = TESTS.map((name) => `packages/base-comm/test/${name}.test.ts`);
    const env = { BASE_COMM_BUILD: JSON.stringify(build) };
    const { code, stdout, stderr } = await new Running(
      [...vitest, `--testTimeout=${timeoutMs}`, ...files],
      { env, timeoutMs },
    ).done;
    expect(code, stdout + stderr).toBe(0);
  });

  test.each(['shared memory', 'TCP'])('runs a job of three ranks over %s', async (transport) => {
    const command = [...node, join(copy, 'packages', 'ops', 'mixed-calls.js'), transport];
    const outputs = await runJob({
      hosts: [localHost],
      ranksPerHost: 3,
      command,
      env: options,
      timeoutMs,
    });
    expect(outputs).toEqual(Array(3).fill('60 rounds\n'));
  });
});
