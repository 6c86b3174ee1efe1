import { Agent, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { localHost, startJob } from '@hccl/test-cluster';
import { floating } from '../cores.js';
import { inTurn, median, ratioOf } from '../statistics.js';
import type { Suite } from '../suite.js';

const CLIENTS = 16;
const QUERIES = [
  'a large boat',
  'someone who heals the sick',
  'a bird that cannot fly',
  'money that is owed',
];
const WARM_UP_MS = 1000;

interface Figures {
  readonly secondsPerSearch: number;
  /** The longest time without an answer, around the death of the last rank. */
  readonly pauseSeconds?: number;
}

async function measure(size: number, entries: number, loadMs: number): Promise<Figures> {
  // From the built file, in dist.
  const service = new URL('../../../apps/examples/src/search/serve.ts', import.meta.url);
  const typeScript = new URL('typescript-register.js', import.meta.resolve('@hccl/ops'));
  const script = ['--import', typeScript.href, fileURLToPath(service)];
  const command = floating([process.execPath, ...script, '--port', '0', '--entries', `${entries}`]);
  const ranks = await startJob({ hosts: [localHost], ranksPerHost: size, command });
  const agent = new Agent({ keepAlive: true });
  const answeredAt: number[] = [];
  let running = true;

  const client = async (address: string, first: number): Promise<void> => {
    for (let turn = first; running; turn++) {
      const url = address + encodeURIComponent(QUERIES[turn % QUERIES.length]);
      const body = await new Promise<string>((resolve, reject) =>
        get(url, { agent }, (response) => resolve(text(response))).on('error', reject),
      );
      if ((JSON.parse(body) as unknown[]).length !== 5) throw new Error(`A search gave ${body}`);
      answeredAt.push(performance.now());
    }
  };
  const during = async (ms: number): Promise<number[]> => {
    const from = Math.max(0, answeredAt.length - 1);
    await sleep(ms);
    return answeredAt.slice(from);
  };
  const observe = async (): Promise<Figures> => {
    await sleep(WARM_UP_MS);
    const steady = await during(loadMs);
    const secondsPerSearch = (steady.at(-1)! - steady[0]) / (steady.length - 1) / 1000;
    if (size === 1) return { secondsPerSearch };
    ranks.at(-1)!.child.kill('SIGKILL');
    const times = [...(await during(loadMs)), performance.now()];
    return {
      secondsPerSearch,
      pauseSeconds: Math.max(...times.slice(1).map((at, i) => at - times[i])) / 1000,
    };
  };

  try {
    let address: string | undefined;
    while (!address) address = /http:\S+/.exec(await ranks[0].nextLine())?.[0];
    const clients = Array.from({ length: CLIENTS }, (_, index) => client(address, index));
    return (await Promise.all([observe().finally(() => (running = false)), ...clients]))[0];
  } finally {
    agent.destroy();
    await Promise.all(ranks.map((rank) => rank.stop()));
  }
}

export const search: Suite = {
  name: 'search',
  description:
    'A search of the example service under load, on 2 ranks beside 1, with the client on the same 2 cores',
  async run({ rounds, quick, progress }) {
    const figures: Record<number, Figures[]> = { 1: [], 2: [] };
    for (let round = 0; round < rounds; round++) {
      progress(`round ${round + 1} of ${rounds}`);
      for (const size of inTurn([2, 1], round))
        figures[size].push(await measure(size, quick ? 50 : 1000, quick ? 1000 : 3000));
    }
    const secondsOn = (size: number): number[] =>
      figures[size].map((each) => each.secondsPerSearch);
    const row = { name: 'a search', samples: { '2 ranks': secondsOn(2), '1 rank': secondsOn(1) } };
    const pauses = figures[2].map(({ pauseSeconds }) => pauseSeconds!);
    return {
      rows: [row],
      targets: [
        {
          what: "Throughput on 2 ranks over one rank's",
          measured: quick ? undefined : ratioOf(row),
          atLeast: 1.6,
        },
        { what: 'The pause after a kill, in seconds', measured: median(pauses), atMost: 1 },
      ],
    };
  },
};
