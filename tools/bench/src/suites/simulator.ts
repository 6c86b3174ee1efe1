import { fileURLToPath } from 'node:url';
import { createCluster, type Environment, run, whyNoCluster } from '@hccl/test-cluster';
import { MiB, type Operator } from '../cells.js';
import { hccl } from '../contenders.js';
import { race } from '../race.js';
import { median } from '../statistics.js';
import type { Row, Settings, Suite, Target } from '../suite.js';

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

/** Runs `hccl simulate`, and gives its prediction and the most memory that it took. */
async function simulate(flags: string): Promise<{ seconds: number; peakBytes: number }> {
  const bin = fileURLToPath(import.meta.resolve('@hccl/cli/bin/hccl.js'));
  const command = [process.execPath, '--import', REPORT_PEAK, bin, 'simulate', '--json'];
  const output = await run([...command, ...flags.split(' ')], { timeoutMs: 600_000 });
  const end = output.lastIndexOf('}') + 1;
  const { seconds } = JSON.parse(output.slice(0, end)) as { seconds: number };
  return { seconds, peakBytes: 1024 * Math.max(...output.slice(end).split('\n').map(Number)) };
}

interface Setup {
  readonly hosts: number;
  readonly ranksPerHost: number;
  readonly planes: number;
  readonly operators: readonly Operator[];
  readonly algo?: string;
}

const LINK_MEGABITS = 1000;
/** The shaper's own rate and a round figure for the latency. Nothing is fitted. */
const LINK = `1=${LINK_MEGABITS}Mbit/s,25us,per-host`;
const SIZES = [1 * MiB, 4 * MiB, 16 * MiB];
/** The shaper lets a burst through after a pause, which would flatter a short sample. */
const LEAST_SAMPLE_MS = 100;
const SYMMETRIC: readonly Operator[] = ['allReduce', 'allGather', 'reduceScatter', 'allToAll'];

const SETUPS: readonly Setup[] = [
  { hosts: 2, ranksPerHost: 1, planes: 1, operators: [...SYMMETRIC, 'broadcast'] },
  { hosts: 2, ranksPerHost: 1, planes: 2, operators: ['allReduce'] },
  { hosts: 4, ranksPerHost: 1, planes: 1, operators: SYMMETRIC },
  { hosts: 4, ranksPerHost: 1, planes: 1, operators: ['allReduce'], algo: 'RHD' },
  { hosts: 2, ranksPerHost: 2, planes: 1, operators: SYMMETRIC },
  { hosts: 2, ranksPerHost: 2, planes: 1, operators: ['allReduce'], algo: 'Ring' },
];

async function compare(setup: Setup, settings: Settings): Promise<Row[]> {
  const { hosts, ranksPerHost, planes, operators, algo } = setup;
  const cluster = await createCluster({ hosts, planes, megabitsPerSecond: LINK_MEGABITS });
  const env = (): Environment => ({ HCCL_SOCKET_IFNAME: 'plane' });
  const real = hccl({ name: 'real', ranks: hosts * ranksPerHost, hosts: cluster.hosts, algo, env });
  const sampleMs = Math.max(settings.sampleMs, settings.quick ? 0 : LEAST_SAMPLE_MS);
  const cells = await race([real], { operators, sizes: SIZES }, { ...settings, sampleMs }).finally(
    () => cluster.destroy(),
  );
  const shape = `--hosts ${hosts} --ranks-per-host ${ranksPerHost} --planes ${planes} --link ${LINK}`;
  const title = `${hosts} x ${ranksPerHost}${planes > 1 ? `, ${planes} planes` : ''}`;
  const rows = [];
  for (const { name, operator, bytes, samples } of cells) {
    const call = `${operator} --bytes ${bytes}${algo ? ` --algo ${algo}` : ''}`;
    const { seconds } = await simulate(`${call} ${shape}`);
    rows.push({
      name: `${title}: ${name}${algo ? `, ${algo}` : ''}`,
      samples: { simulated: [seconds], real: samples.real },
    });
  }
  return rows;
}

export const simulatorAccuracy: Suite = {
  name: 'simulator-accuracy',
  description: 'hccl simulate beside real Sync calls on hosts x ranks, shaped to 1 Gbit/s',
  whyNot: whyNoCluster,
  async run(settings) {
    const rows = [];
    for (const setup of SETUPS) rows.push(...(await compare(setup, settings)));
    const errors = rows.map(
      ({ samples }) => 100 * Math.abs(samples.simulated[0] / median(samples.real) - 1),
    );
    const measured = errors.length > 0 ? Math.max(...errors) : undefined;
    return { rows, targets: [{ what: 'the worst error, in percent', measured, atMost: 15 }] };
  },
};

const LARGE = [
  { algo: 'RHD', hosts: 1024, ranksPerHost: 1, mostSeconds: 10 },
  { algo: 'NHR', hosts: 1024, ranksPerHost: 1, mostSeconds: 10 },
  { algo: 'Hierarchical', hosts: 1024, ranksPerHost: 8, mostSeconds: 60 },
];

export const simulatorScale: Suite = {
  name: 'simulator-scale',
  description: 'how long hccl simulate takes for an AllReduce of 1 GiB on a large cluster',
  async run({ quick, progress }) {
    const rows: Row[] = [];
    const targets: Target[] = [];
    for (const { algo, hosts: fullHosts, ranksPerHost, mostSeconds } of LARGE) {
      const hosts = quick ? fullHosts / 16 : fullHosts;
      const name = `${hosts * ranksPerHost} ranks, ${algo}`;
      progress(name);
      const began = performance.now();
      const { peakBytes } = await simulate(
        `all-reduce --bytes 1G --hosts ${hosts} --ranks-per-host ${ranksPerHost} --algo ${algo}`,
      );
      const seconds = (performance.now() - began) / 1000;
      rows.push({ name, samples: { HCCL: [seconds] } });
      targets.push(
        { what: `${name}, seconds`, measured: quick ? undefined : seconds, atMost: mostSeconds },
        { what: `${name}, peak GB`, measured: quick ? undefined : peakBytes / 1e9, atMost: 4 },
      );
    }
    return { rows, targets };
  },
};
