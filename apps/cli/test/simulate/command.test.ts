import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { algorithmsOf, COLLECTIVES } from '@hccl/ops/plan';
import { readTuningFile } from '@hcomm/coll-comm-mgr/internal';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { simulate, type SimulatedRank } from '@hcomm/virtual';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Progress } from '../../src/progress.js';
import type { Row } from '../../src/simulate/predict.js';
import type { Order } from '../../src/simulate/shared-planning.js';
import { fromHere, hccl, scratchFolder, simulateJson, simulateText } from './support.js';

const pathOf = scratchFolder();
const table = (name: string): string => fromHere(`../fixtures/cluster-files/good/${name}.json`);
const CLUSTER = '--hosts 2 --ranks-per-host 4';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it("ranks every algorithm that applies, and marks the selector's choice", async () => {
  const { seconds, algorithm, algorithms } = await simulateJson(`allreduce --bytes 1M ${CLUSTER}`);
  const names = algorithms.map((each) => each.algorithm);
  expect(names.toSorted()).toEqual(algorithmsOf('allReduce').sort());
  const times = algorithms.map((each) => Number(each.seconds.toPrecision(6)));
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(algorithms.filter(({ chosen }) => chosen)).toMatchObject([{ algorithm, seconds }]);

  const text = await simulateText(`allreduce --bytes 1M ${CLUSTER}`);
  expect(text).toMatch(new RegExp(`^${algorithm} .*the selector's choice`, 'm'));
  expect(text).toContain('Layer 1: 1.25 GB/s per-rank, 25 us (assumed)');
});

it.each(COLLECTIVES)('simulates %s with all its algorithms', async (operator) => {
  const row = await simulateJson(`${operator} --bytes 3M --hosts 3 --ranks-per-host 2 --root 5`);
  expect(row.skipped).toEqual([]);
  expect(row.algorithms.length).toBeGreaterThan(1);
  // No algorithm is done before a message has crossed the network.
  expect(row.algorithms[0].seconds).toBeGreaterThanOrEqual(25e-6);
});

it('reads rates and times in any unit', async () => {
  const call = 'broadcast --bytes 1000 --hosts 2 --algo star --link';
  for (const link of ['1MB/s,2ms', '8Mbit/s,2000us', '8Mbps,0.002s', '976.5625KiB/s,2e6ns']) {
    expect((await simulateJson(`${call} 1=${link}`)).seconds).toBeCloseTo(0.003, 9);
  }
});

describe('on a rank table', () => {
  const MB = 2 ** 20 / 1e9;
  const secondsOn = async (name: string, line: string): Promise<number> =>
    (await simulateJson(line, table(name), '--topo', table(`${name}.topo`))).seconds;

  it('predicts what the same imagined cluster gives', async () => {
    const real = await simulateJson('all-reduce --bytes 1M', table('v1-one-server'));
    const { ranks } = real as Row & { ranks: number };
    const imagined = await simulateJson(`all-reduce --bytes 1M --ranks-per-host ${ranks}`);
    expect(real.algorithms).toEqual(imagined.algorithms);
  });

  it('gives each cable of a topology file its own port', async () => {
    const line = 'broadcast --bytes 1M --algo star --link 0=1GB/s,0';
    expect(await secondsOn('v2-full-mesh', line)).toBeCloseTo(MB, 9);
    expect(await secondsOn('v2-full-mesh', `${line},per-rank`)).toBeCloseTo(7 * MB, 9);
  });

  it('relays between ranks that have no cable', async () => {
    const line = 'all-to-all --bytes 0 --algo pairwise --link 0=1GB/s,1s';
    const { ranks, seconds } = await simulateJson<Row & { ranks: number }>(
      line,
      ...[table('v2-2d-mesh'), '--topo', table('v2-2d-mesh.topo')],
    );
    expect(seconds).toBeGreaterThanOrEqual(ranks);
    expect(seconds).toBeLessThanOrEqual(2 * (ranks - 1));
  });
});

it('saves the fastest of a range, which the selector then chooses', async () => {
  const file = pathOf('tuning.json');
  const line = `all-reduce --bytes 1K..4M ${CLUSTER} --link 1=10GB/s,5us,per-host`;
  const text = await simulateText(`${line} --save-tuning`, file);
  expect(text).toMatch(/^ +4 MiB +│█+/m);
  await simulateText('all-gather --bytes 1K,4K --hosts 3 --save-tuning', file);
  expect(readTuningFile(file).map(({ shape }) => shape.ranksPerHost)).toEqual([
    [1, 1, 1],
    [4, 4],
  ]);

  const before = await simulateJson<{ rows: Row[] }>(line);
  expect(before.rows.map(({ bytes }) => bytes / 1024)).toEqual([1, 4, 16, 64, 256, 1024, 4096]);
  vi.stubEnv('HCCL_TUNING_FILE', file);
  const after = await simulateJson<{ rows: Row[] }>(line);
  const fastest = before.rows.map(({ algorithms }) => algorithms[0].algorithm);
  expect(after.rows.map(({ algorithm }) => algorithm)).toEqual(fastest);
  expect(before.rows.map(({ algorithm }) => algorithm)).not.toEqual(fastest);
});

it('extrapolates a long repeat that is only ranked', async () => {
  const { algorithms } = await simulateJson('broadcast --bytes 8192G --hosts 2 --link 1=1GB/s,1s');
  const tree = algorithms.find(({ algorithm }) => algorithm === 'Tree')!;
  expect(tree.extrapolated).toBe(true);
  expect(tree.seconds / (1 + 2 ** 43 / 1e9)).toBeCloseTo(1, 4);
});

it('refuses programs that are too large to hold', async () => {
  await expect(simulateJson('all-reduce --bytes 1G --hosts 8192 --algo ring')).rejects.toThrow(
    /Cannot simulate Ring: its programs have about 268 million tasks/,
  );
});

it('writes a trace that ends when the call does, and a page', () => {
  const [trace, page] = [pathOf('trace.json'), pathOf('page.html')];
  const line = `simulate all-reduce --bytes 1M ${CLUSTER} --algo ring --json --trace`;
  const { stdout, stderr } = hccl(line, trace, '--html', page);
  const { seconds, messages } = JSON.parse(stdout) as Row;
  expect(stderr).toContain('8 calls on 8 ranks');
  const { traceEvents } = JSON.parse(readFileSync(trace, 'utf8')) as {
    traceEvents: { ph: string; ts: number; dur: number }[];
  };
  const ends = traceEvents.filter(({ ph }) => ph === 'X').map(({ ts, dur }) => ts + dur);
  expect(Math.max(...ends)).toBeCloseTo(seconds * 1e6, 1);
  expect(traceEvents.filter(({ ph }) => ph === 's')).toHaveLength(messages);
  expect(readFileSync(page, 'utf8')).toContain('allReduce of 1 MiB');
});

it('simulates a custom operator', () => {
  const module = fromHere('../../../examples/src/halo-exchange.ts');
  const line = 'simulate --bytes 4K --hosts 4 --link 1=1kB/s,1s --set width=125 --json';
  const { stdout, stderr } = hccl(line, module);
  expect(stderr).toBe('');
  // 500 bytes go to each of two neighbours.
  expect((JSON.parse(stdout) as Row).seconds).toBeCloseTo(2);
});

it('predicts the same from programs that a worker planned', async () => {
  const flags = { hosts: 5, dtype: 'fp32' };
  const order: Order = {
    commandLine: { operator: 'all-reduce', file: undefined, flags },
    ...{ bytes: 2 ** 22, algorithm: 'NHR', size: 5 },
    counter: new Int32Array(new SharedArrayBuffer(4)),
  };
  const worker = new Worker(fromHere('../../dist/plan-worker.js'), { workerData: order });
  const [share] = (await once(worker, 'message')) as [Map<number, SimulatedRank>];
  const rankGraph = syntheticRankGraph([1, 1, 1, 1, 1]);
  const links = { 1: { bytesPerSecond: 1e9, latencySeconds: 1e-3 } };
  const { seconds } = await simulateJson(
    'all-reduce --bytes 4M --hosts 5 --algo nhr --link 1=1GB/s,1ms',
  );
  expect(simulate(share.values(), { rankGraph, links }).seconds).toBe(seconds);
});

it('shows progress only once a run is long', () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const progress = new Progress();
  for (const ms of [100, 3000, 3001]) {
    now.mockReturnValue(ms);
    progress.show('Planning', ms / 10_000);
  }
  expect(write.mock.calls).toEqual([[expect.stringContaining('Planning: 30%')]]);
});

it.each([
  ['all-reduce --bytes 1M', 'Give one cluster'],
  ['all-reduce --hosts 2', 'Give a size'],
  ['all-reduse --bytes 1M --hosts 2', 'There is no operator "all-reduse"'],
  ['all-reduce --bytes 2M..1M --hosts 2', 'a rising range'],
  ['all-reduce --bytes 1M --hosts 2 --algo rung', 'unknown algorithm "rung"'],
  ['all-reduce --bytes 1M --hosts 2 --algo pipeline', 'Pipeline needs two levels'],
  ['all-reduce --bytes 1M --hosts 2 --link 1=10GB/s', 'LAYER=BANDWIDTH,LATENCY'],
  ['all-reduce --bytes 1M --hosts 2 --link 1=10,5us', 'Expected a rate'],
  ['all-reduce --bytes 1M --hosts 2 --link 1=0GB/s,5us', 'Expected a rate'],
  ['all-reduce --bytes 1M --hosts 2 --link 1=1GB/s,5', 'a latency with its unit'],
  ['all-reduce --bytes 1M --hosts 2 --link 1=1GB/s,0 --link 1=2GB/s,0', 'given twice'],
  ['all-reduce --bytes 1M --hosts 2 --oversubscribe 1=0.5', 'a ratio of 1 or more'],
  ['all-reduce --bytes 1M --hosts 9999 --ranks-per-host 8', 'takes up to 65536'],
  ['all-reduce --bytes 1K,1M --hosts 2 --trace t.json', 'Give one size'],
  ['broadcast --bytes 1M --hosts 2 --root 2', 'from 0 to 1'],
])('refuses %s', async (line, message) => {
  await expect(simulateText(line)).rejects.toThrow(message);
});

it('does not write over a file that is no tuning file', async () => {
  const file = pathOf('other.json');
  writeFileSync(file, '{ "name": "mine" }');
  const saving = simulateText('all-reduce --bytes 1K --hosts 2 --save-tuning', file);
  await expect(saving).rejects.toThrow('The file is left as it is');
  expect(readFileSync(file, 'utf8')).toBe('{ "name": "mine" }');
});
