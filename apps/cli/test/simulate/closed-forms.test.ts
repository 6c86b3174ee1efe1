// The textbook costs, against the command with the flags that a user would give.
import { describe, expect, it } from 'vitest';
import { simulateJson } from './support.js';

const [KiB, MiB] = [2 ** 10, 2 ** 20];
/** Latency, and the seconds per byte sent and per byte reduced. */
const [a, b, g] = [5e-6, 1 / 10e9, 1 / 25e9];
const LINK = '10GB/s,5us';
const REDUCING = '--reduce-rate 25GB/s';
/** Per rank: part of a window, exactly one, and several with a remainder. */
const BLOCKS = [64, 24 * KiB, 256 * KiB, 1200 * KiB];

async function expectCost(line: string, form: number): Promise<void> {
  const { seconds } = await simulateJson(line);
  expect(Math.abs(seconds / form - 1), line).toBeLessThan(0.02);
}

const log2 = (p: number): number => Math.ceil(Math.log2(p));
const f = (p: number): number => (p - 1) / p;
const hosts = (p: number): string => `--hosts ${p} --link 1=${LINK}`;
const sizesFor = (p: number): number[] => BLOCKS.map((block) => block * p);

describe.each([
  { algo: 'Mesh', steps: () => 1, ranks: [2, 5, 16] },
  { algo: 'Ring', steps: (p: number) => p - 1, ranks: [2, 5, 16] },
  { algo: 'DoubleRing', steps: (p: number) => p - 1, ranks: [3, 5, 16] },
  { algo: 'Pairwise', steps: (p: number) => p - 1, ranks: [2, 5, 16] },
  { algo: 'RHD', steps: log2, ranks: [2, 8, 32] },
  { algo: 'NB', steps: log2, ranks: [3, 8, 21] },
  { algo: 'NHR', steps: log2, ranks: [3, 8, 21] },
])('$algo', ({ algo, steps, ranks }) => {
  it.each(ranks)('costs its steps and its data on %i ranks', async (p) => {
    for (const n of sizesFor(p)) {
      const call = `--bytes ${n} --algo ${algo} ${hosts(p)}`;
      const half = steps(p) * a + f(p) * n * b;
      await expectCost(`all-gather ${call}`, half);
      await expectCost(`all-reduce ${call}`, 2 * half);
      await expectCost(`reduce-scatter ${call} ${REDUCING}`, half + f(p) * n * g);
      await expectCost(`all-reduce ${call} ${REDUCING}`, 2 * half + f(p) * n * g);
    }
  });

  it('does so for sizes that do not divide, and where latency dominates', async () => {
    const p = ranks[2];
    for (const n of [1_000_000, 30_000_004]) {
      const call = `all-reduce --bytes ${n} --algo ${algo} --hosts ${p}`;
      await expectCost(`${call} --link 1=${LINK}`, 2 * (steps(p) * a + f(p) * n * b));
      await expectCost(`${call} --link 1=10GB/s,1ms`, 2 * (steps(p) * 1e-3 + f(p) * n * b));
    }
  });
});

describe.each([2, 6, 8])('on %i ranks', (p) => {
  const sizes = sizesFor(p);

  it.each(sizes)('Mesh of %i bytes is faster with a link per peer', async (n) => {
    const host = `--bytes ${n} --ranks-per-host ${p} --link 0=${LINK}`;
    await expectCost(`all-gather --algo mesh ${host}`, a + f(p) * n * b);
    await expectCost(`all-gather --algo mesh ${host},per-peer`, a + (n / p) * b);
    await expectCost(`all-reduce --algo mesh-one-shot ${host}`, a + (p - 1) * n * b);
    await expectCost(`all-reduce --algo mesh-one-shot ${host},per-peer`, a + n * b);
  });

  it.each(sizes)('Star sends %i bytes per peer', async (n) => {
    for (const operator of ['broadcast', 'reduce']) {
      const call = `${operator} --algo star --bytes ${n} ${hosts(p)}`;
      await expectCost(call, a + (p - 1) * n * b);
      await expectCost(`${call},per-peer`, a + n * b);
    }
  });

  it.each(sizes)('Pairwise AlltoAll of %i bytes takes a step per peer', async (n) => {
    for (const operator of ['all-to-all', 'all-to-all-v']) {
      const call = `${operator} --algo pairwise --bytes ${n} ${hosts(p)}`;
      await expectCost(call, (p - 1) * a + f(p) * n * b);
    }
  });
});

describe.each([4, 8, 32])('a binomial tree of %i ranks', (p) => {
  it.each([64, 24 * KiB, 256 * KiB, 8 * MiB])('takes log2 p steps of %i bytes', async (n) => {
    for (const operator of ['broadcast', 'reduce']) {
      await expectCost(`${operator} --algo tree --bytes ${n} ${hosts(p)}`, log2(p) * (a + n * b));
    }
  });

  it('scatters, and then gathers, a large Broadcast', async () => {
    const n = MiB * p;
    const half = log2(p) * a + f(p) * n * b;
    await expectCost(`scatter --algo tree --bytes ${n} ${hosts(p)}`, half);
    await expectCost(`broadcast --algo rhd --bytes ${n} ${hosts(p)}`, 2 * half);
  });
});

it.each([3, 6, 12])('RHD on %i ranks adds the fold', async (p) => {
  // Every seat of the hypercube but a few has a guest, whose whole vector comes in and goes back.
  const seats = 2 ** Math.floor(Math.log2(p));
  const n = 64 * p;
  const call = `all-reduce --algo rhd --bytes ${n} --hosts ${p} --link 1=10GB/s,1ms`;
  await expectCost(call, 2 * (Math.log2(seats) + 1) * 1e-3);
});

describe.each([
  [2, 4],
  [4, 8],
  [5, 3],
])('%i hosts of %i ranks', (h, r) => {
  const [a0, b0] = [1e-6, 1 / 100e9];
  const cluster = `--hosts ${h} --ranks-per-host ${r} --link 0=100GB/s,1us --link 1=${LINK}`;
  const within = (n: number): number => 2 * (a0 + f(r) * n * b0);
  const across = (n: number): number => 2 * (log2(h) * a + f(h) * n * b);

  it.each(sizesFor(h * r))('Hierarchical and AHC of %i bytes sum their stages', async (n) => {
    for (const algo of ['hierarchical', 'ahc']) {
      const call = `all-reduce --algo ${algo} --bytes ${n} ${cluster}`;
      await expectCost(call, within(n) + across(n / r));
      await expectCost(`${call},per-host`, within(n) + across(n));
      await expectCost(`${call} --oversubscribe 1=2`, within(n) + across((2 * n) / r));
      await expectCost(`${call} --planes 2`, within(n) + across(n / r / 2));
    }
  });

  it('Pipeline costs about the slower stage', async () => {
    const n = 16 * MiB * h * r;
    await expectCost(`all-reduce --algo pipeline --bytes ${n} ${cluster},per-host`, across(n));
  });
});

it('sums three layers', async () => {
  const n = 64 * MiB;
  const cluster = '--hosts 8 --hosts-per-pod 4 --ranks-per-host 2';
  const links = `--link 0=100GB/s,1us --link 1=${LINK} --link 2=1GB/s,50us --oversubscribe 2=4`;
  const stages = [1e-6 + n / 2 / 100e9, 2 * a + f(4) * (n / 2) * b, 50e-6 + (4 * (n / 16)) / 1e9];
  const form = 2 * stages.reduce((sum, stage) => sum + stage);
  await expectCost(`all-reduce --algo hierarchical --bytes ${n} ${cluster} ${links}`, form);
});
