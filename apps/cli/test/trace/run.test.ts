import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, Running } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { hccl, here, useFolder } from '../html/support.js';
import { importTrace, RANK, traced } from './support.js';

const fresh = useFolder();

/** A ring of n ranks has 2 (n - 1) steps, in each of which every rank sends to the next. */
function expectRings(
  { arrows, calls }: ReturnType<typeof importTrace>,
  size: number,
  count: number,
) {
  for (let rank = 0; rank < size; rank++) {
    expect(calls(rank).map(({ args }) => args.call)).toEqual(
      [...Array(count).keys()].map((i) => i + 1),
    );
  }
  expect(arrows).toHaveLength(count * size * 2 * (size - 1));
  for (const { from, to } of arrows) {
    expect([to.rank, to.name, to.parent!.args.call]).toEqual([
      (from.rank + 1) % size,
      from.name,
      from.parent!.args.call,
    ]);
  }
}

test.each([
  ['the addon', {}],
  ['CPU_TS', { HCCL_NATIVE: '0' }],
])('a straggler is named, also by ranks that wait for it through others (%s)', async (_, env) => {
  const path = fresh('trace.json');
  const trace = await traced(path, 4, ['straggler', 2, 400], env);
  expect(trace.code).toBe(0);
  expectRings(trace, 4, 4);
  expect(trace.calls(0)[0]).toMatchObject({
    name: 'allReduce warm',
    args: { algorithm: 'Ring', count: 400 },
  });
  expect(trace.summary.slowestRank).toBe(2);
  expect(trace.stderr).toContain('The slowest is rank 2');
  // Only rank 3 receives from it, so its own waits would be a third of this.
  expect(trace.summary.secondsLost).toBeGreaterThan(1.5 * trace.summary.ranks[3].secondsWaiting);
  expect(existsSync(`${path}.records`)).toBe(false);
});

test('sub-communicators, queued calls, phases and transfers have their own threads', async () => {
  const { calls, arrows } = await traced(fresh('trace.json'), 4, ['mixed']);
  const of = (thread: RegExp) => calls(1).filter((call) => thread.test(call.thread));
  expect(of(/^world\//).map(({ name }) => name)).toEqual(['allReduce </script>"\n']);
  expect(
    of(/^world$/)
      .filter(({ name }) => name === 'allReduce')
      .map(({ args }) => args.background),
  ).toEqual([true, true, true]);
  expect(of(/^world$/).at(-1)!.name).toBe('allGatherV phases');
  expect(of(/send to rank 2/).map(({ name }) => name)).toEqual(['send', 'send']);
  expect(of(/recv from rank 0/).map(({ name }) => name)).toEqual(['recv', 'recv']);

  const pairs = (thread: RegExp) =>
    arrows
      .filter(({ from }) => thread.test(from.thread))
      .map(({ from, to }) => `${from.rank}>${to.rank}`)
      .sort();
  expect([...new Set(pairs(/^world\//))]).toEqual(['0>2', '1>3', '2>0', '3>1']);
  expect(pairs(/send/)).toEqual(['0>1', '0>1', '1>2', '1>2', '2>3', '2>3', '3>0', '3>0']);
});

test('worker ranks are traced', async () => {
  expectRings(await traced(fresh('trace.json'), 1, ['workers', 'straggler', 1, 0]), 3, 4);
});

test('a rank that is killed leaves what it had done', async () => {
  const { code, calls, summary } = await traced(fresh('trace.json'), 3, ['die']);
  expect(code).toBe(137);
  expect([0, 1, 2].map((rank) => calls(rank)[0].args.call)).toEqual([1, 1, 1]);
  expect(summary.notes.join()).toMatch(/failed: Rank 1 .* died/);
});

test('a job that hangs and is interrupted shows who was awaited', async () => {
  const path = fresh('trace.json');
  const run = hccl(['run', '-n', '3', '--trace', path, RANK, 'hang']);
  for (let waiting = 0; waiting < 2; waiting++) await run.nextLine();
  run.child.kill('SIGINT');
  expect((await run.done).code).toBe(130);
  const { calls, summary } = importTrace(path);
  expect([0, 1, 2].map((rank) => calls(rank).at(1)?.args.unfinished)).toEqual([
    true,
    undefined,
    true,
  ]);
  expect(summary.slowestRank).toBe(1);
});

test('a long job keeps its end, and says so', async () => {
  const { calls, summary } = await traced(fresh('trace.json'), 1, ['many', 50_000], {
    HCCL_TRACE_EVENTS: '1000',
  });
  expect(calls(0).at(-1)!.args.call).toBe(50_000);
  expect(calls(0).length).toBeLessThan(25_000);
  expect(summary.notes.join()).toMatch(/its first \d+ events were dropped/);
});

const SHIFT_CLOCK = ['unshare', '--time', '--monotonic', '86400', '--fork', '--kill-child'];
const canShiftClock = spawnSync(SHIFT_CLOCK[0], [...SHIFT_CLOCK.slice(1), 'true']).status === 0;

test('two hosts whose clocks are a day apart give one trace', async ({ skip }) => {
  skip(!canShiftClock, 'a time namespace needs root');
  const paths = [fresh('trace.json'), fresh('trace.json')];
  const flags = ['-n', '2', '--nnodes', '2', '--master', `127.0.0.1:${await freePort()}`];
  const hosts = paths.map((path, node) => {
    const run = [
      process.execPath,
      here('../../bin/hccl.js'),
      'run',
      ...flags,
      '--node-rank',
      `${node}`,
    ];
    const env = { HCCL_HOST_ID: `host ${node}`, HCCL_SECRET: 'shared by both' };
    const command = [
      ...(node === 1 ? SHIFT_CLOCK : []),
      ...run,
      '--trace',
      path,
      RANK,
      'straggler',
      '3',
      '400',
    ];
    return new Running(command, { env }).done;
  });
  const [first] = await Promise.all(hosts);
  expect(first.stderr).toMatch(/no records of ranks 2-3.*hccl trace/s);

  const all = fresh('all.json');
  await hccl(['trace', ...paths.map((path) => `${path}.records`), '-o', all]).output();
  const trace = importTrace(all);
  expectRings(trace, 4, 4);
  expect(trace.summary).toMatchObject({
    slowestRank: 3,
    notes: [expect.stringContaining('2 clocks were aligned')],
  });
});

test('hccl trace merges HCCL_TRACE_DIR, skips a torn line and refuses damage', async () => {
  const [folder, path] = [fresh('records'), fresh('trace.json')];
  await new Running([process.execPath, RANK, 'many', '3'], {
    env: { HCCL_TRACE_DIR: folder },
  }).output();
  const file = join(folder, readdirSync(folder)[0]);
  const whole = readFileSync(file, 'utf8');
  const merge = () => hccl(['trace', folder, '-o', path, '--json']).done;

  appendFileSync(file, '{"type":"eve');
  expect(JSON.parse((await merge()).stdout).ranks).toMatchObject([{ rank: 0, calls: 3 }]);
  for (const [text, problem] of [
    [whole.replace('"version":1', '"version":2'), 'has version 2'],
    [whole.replace('"worldRanks":[0]', '"worldRanks":7'), ':2 is damaged: its "worldRanks"'],
  ]) {
    writeFileSync(file, text);
    expect(await merge()).toMatchObject({ code: 1, stderr: expect.stringContaining(problem) });
  }
  expect(importTrace(path).calls(0)).toHaveLength(3);
});

test('a trace that cannot be written is refused before the job starts', async () => {
  const run = hccl(['run', '-n', '1', '--trace', join(fresh('none'), 't.json'), 'echo', 'ran']);
  expect(await run.done).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('its folder does not exist'),
  });
});

test('a rank that cannot write its records warns and goes on', async () => {
  const run = new Running([process.execPath, RANK, 'many', '3'], {
    env: { HCCL_TRACE_DIR: join(RANK, 'x') },
  });
  expect(await run.done).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('cannot write to HCCL_TRACE_DIR'),
  });
});

test('a simulated trace has the same form', async () => {
  const path = fresh('trace.json');
  await hccl([
    'simulate',
    'all-reduce',
    '--bytes',
    '4K',
    '--hosts',
    '5',
    '--algo',
    'ring',
    '--trace',
    path,
  ]).output();
  const { arrows } = importTrace(path);
  expect(
    arrows.map(({ from, to }) => [(to.rank - from.rank + 5) % 5, to.name === from.name]),
  ).toEqual(Array(40).fill([1, true]));
});
