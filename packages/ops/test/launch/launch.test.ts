import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch, type LaunchEntry, type LaunchError, type LaunchOptions } from '@hccl/ops';
import type { OutputLine } from '@hccl/ops';
import { afterAll, describe, expect, test, vi } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);
const TYPED = new URL('fixtures/typed.ts', import.meta.url);
const MODES = ['process', 'worker'] as const;

const scratch = mkdtempSync(join(tmpdir(), 'hccl-launch-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const newFolder = () => mkdtempSync(join(scratch, 'job-'));

async function run(entry: LaunchEntry, options: LaunchOptions, onLine?: (text: string) => void) {
  const lines: OutputLine[] = [];
  const output = (line: OutputLine) => {
    lines.push(line);
    onLine?.(line.text);
  };
  const error = await launch(entry, { ...options, output }).catch((error: LaunchError) => error);
  const of = (rank: number, stream = 'stdout') =>
    lines.filter((line) => line.rank === rank && line.stream === stream).map(({ text }) => text);
  return { error, lines, of };
}

async function describeRanks(options: LaunchOptions) {
  const { error, lines } = await run(RANK, {
    ...options,
    args: ['describe', ...(options.args ?? [])],
  });
  expect(error).toBeUndefined();
  return lines.sort((a, b) => a.rank - b.rank).map(({ text }) => JSON.parse(text));
}

/** A zombie counts as gone: an orphan's new parent may be slow to collect it. */
function isRunning(pid: string): boolean {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

describe.concurrent.each(MODES)('%s ranks', (mode) => {
  test('get their place in the job, and arguments exactly as given', async () => {
    const args = ['', 'two words', '$(echo no); "\'', '--size'];
    const env = (rank: number) => ({ 'NOT-A.SHELL-NAME': `odd ${rank}`, HOME: undefined });
    const ranks = await describeRanks({ size: 3, mode, args, env });

    expect(ranks).toHaveLength(3);
    const { MASTER_PORT, HCCL_JOB_ID, HCCL_SECRET } = ranks[0].env;
    ranks.forEach((seen, rank) => {
      expect(seen.args).toEqual(args);
      expect(seen.isMainThread).toBe(mode === 'process');
      expect(seen.pid === process.pid).toBe(mode === 'worker');
      expect(seen.env).not.toHaveProperty('HOME');
      expect(seen.env).toMatchObject({
        ...{ RANK: `${rank}`, WORLD_SIZE: '3', LOCAL_RANK: `${rank}`, LOCAL_WORLD_SIZE: '3' },
        ...{ MASTER_ADDR: '127.0.0.1', MASTER_PORT, HCCL_JOB_ID, HCCL_SECRET },
        'NOT-A.SHELL-NAME': `odd ${rank}`,
      });
    });
  });

  test('print whole lines', async () => {
    const { of } = await run(RANK, { size: 2, mode, args: ['fragments'] });
    for (const rank of [0, 1]) {
      const line = (_: unknown, index: number) => `${rank}:${index}:${'€'.repeat(5000 * index)}`;
      expect(of(rank)).toEqual(Array.from({ length: 20 }, line));
      expect(of(rank, 'stderr')).toEqual([`no line end from ${rank}`]);
    }
  });

  test('may be TypeScript', async () => {
    const { error, of } = await run(TYPED, { size: 2, mode });
    expect([error, of(0), of(1)]).toEqual([undefined, ['10'], ['12']]);
  });

  test('fail the launch with the rank that threw and what it said', async () => {
    const { error } = await run(RANK, { size: 2, mode, args: ['throws'] });
    expect(error).toMatchObject({ code: 'HCCL_E_REMOTE', ranks: [1], exitCode: 1 });
    expect(error!.message).toMatch(/^rank 1 exited with code 1\n[^]*\[1] Error: the cause/);
  });

  test('are ended by an AbortSignal', async () => {
    const controller = new AbortController();
    const reason = new Error('enough');
    const options = { size: 2, mode, args: ['idles'], signal: controller.signal };
    const { error, lines } = await run(RANK, options, () => controller.abort(reason));
    expect(error).toBe(reason);
    expect(isRunning(lines[0].text)).toBe(mode === 'worker');
  });
});

describe.concurrent('a job', () => {
  test('has its own identity and secret', async () => {
    const [[a], [b]] = await Promise.all([1, 1].map((size) => describeRanks({ size })));
    expect(a.env.HCCL_JOB_ID).not.toBe(b.env.HCCL_JOB_ID);
    expect(a.env.HCCL_SECRET).not.toBe(b.env.HCCL_SECRET);
    expect(a.env.HCCL_SECRET).toMatch(/^[\da-f]{64}$/);
  });

  test('that other hosts share gets no meeting point or secret from this one', async () => {
    const ranks = await describeRanks({ size: 8, ranks: [6, 2] });
    const places = ranks.map(({ env }) => [env.RANK, env.LOCAL_RANK, env.LOCAL_WORLD_SIZE]);
    expect(places.map(String)).toEqual(['2,0,2', '6,1,2']);
    expect(ranks[0].env.HCCL_SECRET).toBe(process.env.HCCL_SECRET);
    expect(ranks[0].env.MASTER_PORT).toBe(process.env.MASTER_PORT);
  });

  test('lets ranks report after a failure, then ends the rest', async () => {
    const folder = newFolder();
    const { error, of } = await run(RANK, { size: 3, args: ['cascade', folder] });
    expect(error).toMatchObject({ ranks: [1], exitCode: 7 });
    expect(error!.exits).toEqual([
      { rank: 0, exitCode: 9 },
      { rank: 1, exitCode: 7 },
      { rank: 2, exitCode: 137, signal: 'SIGKILL' },
    ]);
    expect(error!.message).toBe(
      'rank 1 exited with code 7; then rank 0 failed; rank 2 had to be ended',
    );
    expect([of(0, 'stderr'), of(2)]).toEqual([['my own error'], ['ignored SIGTERM']]);
  });

  test('puts the cause before a rank that only blames it, though that one exits first', async () => {
    const { error, lines } = await run(RANK, { size: 2, args: ['victimFirst', newFolder()] });
    expect(error).toMatchObject({ ranks: [1], exitCode: 7 });
    expect(lines.map(({ text }) => text)).toEqual(['the cause', 'HCCL_E_REMOTE: rank 1 left']);
  });

  test('runs on with keepGoing', async () => {
    const { error, of } = await run(RANK, { size: 2, args: ['outlives'], keepGoing: true });
    expect(of(1)).toEqual(['still here']);
    expect(error!.exits.map(({ exitCode }) => exitCode)).toEqual([137, 0]);
  });

  test('leaves no child of a rank behind', async () => {
    const { error, of } = await run(RANK, { size: 1, args: ['leavesChild'] });
    expect(error).toBeUndefined();
    expect(of(0)[0]).toMatch(/^\d+$/);
    await vi.waitFor(() => expect(isRunning(of(0)[0])).toBe(false), 30_000);
  });

  test('ends when the output function throws', async () => {
    const mistake = new Error('mine');
    const { error } = await run(RANK, { size: 1, args: ['idles'] }, () => {
      throw mistake;
    });
    expect(error).toBe(mistake);
  });
});

test('a CommonJS launcher with no listener still dies of a signal, after its ranks', () => {
  const launcher = join(newFolder(), 'launcher.cjs');
  writeFileSync(
    launcher,
    `const [ops, rank] = process.argv.slice(2);
     const output = ({ text }) => (console.log(text), process.kill(process.pid, 'SIGTERM'));
     require(ops).launch(rank, { size: 1, args: ['idles'], output }).catch(() => {});`,
  );
  const ops = createRequire(import.meta.url).resolve('@hccl/ops');
  const { signal, stdout } = spawnSync(process.execPath, [launcher, ops, RANK.href]);
  expect(signal).toBe('SIGTERM');
  expect(String(stdout)).toMatch(/^\d+\n$/);
  expect(isRunning(String(stdout).trim())).toBe(false);
});

test("worker ranks keep their parent's preloads, and none of its other options", () => {
  const rank = join(newFolder(), 'rank.mjs');
  writeFileSync(rank, 'console.log(globalThis.preloaded);');
  const script = `(await import('@hccl/ops')).launch(process.argv[1], { size: 1, mode: 'worker' })`;
  const flags = [
    '--expose-gc',
    '--import',
    'data:text/javascript,globalThis.preloaded="yes"',
    '--input-type=module',
  ];
  const output = execFileSync(process.execPath, [...flags, '-e', script, rank], {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
  });
  expect(String(output)).toBe('[0] yes\n');
});

test('importing the package does not load the launcher', () => {
  const script = `await import('@hccl/ops'); console.log(process.moduleLoadList.join('\\n'))`;
  const loaded = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    encoding: 'utf8',
  });
  expect(loaded).toContain('NativeModule fs');
  expect(loaded).not.toContain('child_process');
});

test.each<[unknown, unknown, RegExp]>([
  [RANK, undefined, /needs options/],
  [RANK, {}, /size must be a whole number.*undefined/],
  [RANK, { size: 1.5 }, /size must be.*1\.5/],
  [RANK, { size: 5000 }, /at most 1024 ranks/],
  [RANK, { size: 1, nproc: 2 }, /no option 'nproc'/],
  [RANK, { size: 1, mode: 'thread' }, /mode must be 'process' or 'worker'/],
  [RANK, { size: 1, args: [3] }, /args must be an array of strings/],
  [RANK, { size: 2, ranks: [1, 1] }, /ranks must be/],
  [RANK, { size: 2, ranks: [2] }, /ranks must be/],
  [RANK, { size: 1, forwardSignals: ['SIGKILL'] }, /forwardSignals must be/],
  [RANK, { size: 1, hosts: ['-V'] }, /hosts must be/],
  [RANK, { size: 1, graceMs: -1 }, /graceMs must be/],
  [() => {}, { size: 1 }, /entry must be a path/],
  ['absent.js', { size: 1 }, /no script '.*absent\.js'/],
  [{ command: 'hccl-absent' }, { size: 1 }, /'hccl-absent' was not found/],
  [{ command: fileURLToPath(RANK) }, { size: 1 }, /not executable/],
  [{ command: 'true' }, { size: 1, mode: 'worker' }, /worker runs only scripts/],
])('bad call %# is refused by name', async (entry, options, message) => {
  await expect(launch(entry as LaunchEntry, options as LaunchOptions)).rejects.toMatchObject({
    name: 'HcclError',
    message: expect.stringMatching(message),
  });
});
