import { run } from '@hccl/test-cluster';
import { formatBytes, MiB, OPERATORS } from '../cells.js';
import { mostOf, probe } from '../probe.js';
import { median } from '../statistics.js';
import type { Row, Suite, Target } from '../suite.js';

export const eventLoop: Suite = {
  name: 'event-loop',
  description: '2 ranks, the gaps of a 1 ms timer while large AllReduces are awaited',
  async run({ quick, sizes = quick ? [16 * MiB] : [4 * MiB, 64 * MiB, 256 * MiB] }) {
    const rows: Row[] = [];
    const targets: Target[] = [];
    for (const bytes of sizes) {
      const calls = Math.min(5000, Math.ceil(((quick ? 256 : 4096) * MiB) / bytes));
      const job = { ranks: 2, args: [bytes, calls], floats: true };
      const ranks = await probe<{ p99: number; most: number }>('event-loop', job);
      const what = `${formatBytes(bytes)}, 99th percentile`;
      const p99 = mostOf(ranks, 'p99');
      rows.push({ name: what, samples: { gap: [p99] } });
      rows.push({
        name: `${formatBytes(bytes)}, longest`,
        samples: { gap: [mostOf(ranks, 'most')] },
      });
      targets.push({ what: `${what} in ms`, measured: p99 * 1000, atMost: 5 });
    }
    return { rows, targets };
  },
};

export const allocation: Suite = {
  name: 'allocation',
  description: '2 ranks, bytes that a call with a cached plan allocates beyond its promise',
  async run({ operators = OPERATORS }) {
    const ranks = await probe<Record<string, number>>('allocation', { ranks: 2, args: operators });
    // The smallest object takes 16 bytes, so this allows one in every 16 calls at most.
    const targets = Object.keys(ranks[0]).map((call) => ({
      what: call,
      measured: Math.max(0, mostOf(ranks, call)),
      atMost: 1,
    }));
    return { rows: [], targets };
  },
};

export const firstCalls: Suite = {
  name: 'first-calls',
  description: "2 ranks, a new job's first 1,000 calls of 8 B",
  async run({ operators = OPERATORS, rounds }) {
    const rows: Row[] = [];
    for (const operator of operators) {
      const samples = { sync: [] as number[], async: [] as number[] };
      for (let round = 0; round < rounds; round++) {
        for (const [manner, times] of Object.entries(samples)) {
          const job = { ranks: 2, args: [operator, manner] };
          times.push(mostOf(await probe<{ seconds: number }>('first-calls', job), 'seconds'));
        }
      }
      rows.push({ name: operator, samples: { Sync: samples.sync, await: samples.async } });
    }
    // A third of the least that they took in the first release.
    const measured = Math.max(...rows.map(({ samples }) => median(samples.Sync))) * 1e6;
    return { rows, targets: [{ what: 'slowest Sync call in µs', measured, atMost: 2 }] };
  },
};

export const newSize: Suite = {
  name: 'new-size',
  description: '8 ranks on 2 cores, Sync calls with a size for the first and the second time',
  async run({ operators = OPERATORS, quick, progress }) {
    const RANKS_PER_CORE = 4;
    const rows: Row[] = [];
    const targets: Target[] = [];
    for (const operator of operators) {
      progress(operator);
      const job = { ranks: 8, args: [operator, quick ? 8 : 120] };
      const ranks = await probe<{ fresh: number; seen: number }>('new-size', job);
      const fresh = median(ranks.map((each) => each.fresh));
      const seen = median(ranks.map((each) => each.seen));
      rows.push({ name: operator, samples: { 'first time': [fresh], 'second time': [seen] } });
      // The ranks of a core plan one after the other, so a call waits for the work of four.
      const measured = quick ? undefined : ((fresh - seen) / RANKS_PER_CORE) * 1e6;
      targets.push({ what: `${operator}, extra µs for each rank`, measured, atMost: 20 });
    }
    return { rows, targets };
  },
};

export const memory: Suite = {
  name: 'memory',
  description: 'resident memory of the largest rank, with shared pages counted in full',
  async run({ quick, progress, sizes: [bytes] = [quick ? 4 * MiB : 64 * MiB] }) {
    const script = 'console.log(process.memoryUsage.rss())';
    const bare = Number(await run([process.execPath, '--eval', script]));
    const targets: Target[] = [];
    for (const ranks of quick ? [2] : [2, 8, 64]) {
      progress(`${ranks} ranks`);
      const job = { ranks, args: [bytes] };
      const all = await probe<{ joined: number; staging: number }>('memory', job);
      targets.push(
        {
          what: `${ranks} ranks, MB over bare Node.js`,
          measured: (mostOf(all, 'joined') - bare) / 1e6,
          atMost: 40,
        },
        {
          what: `${ranks} ranks, MB more at the peak of five operators on ${formatBytes(bytes)}`,
          measured: mostOf(all, 'staging') / 1e6,
          atMost: 64,
        },
      );
    }
    return { rows: [], targets };
  },
};
