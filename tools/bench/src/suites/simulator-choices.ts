import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createCluster, run, runJob, whyNoCluster } from '@hccl/test-cluster';
import { median } from '../statistics.js';
import type { Findings, Row, Settings, Suite, Target } from '../suite.js';

interface Timed {
  readonly algorithm: string;
  readonly seconds: number;
}

/** A row of `hccl tune --json`, or of `hccl simulate --json`. */
interface Cell {
  readonly operator?: string;
  readonly bytes: number;
  readonly default?: string;
  readonly algorithms: readonly Timed[];
}

/** Hosts, and ranks on each. */
const SHAPES = [
  [1, 2],
  [1, 4],
  [2, 1],
  [4, 1],
  [2, 2],
];
const OPERATORS = ['allReduce', 'allGather', 'reduceScatter', 'broadcast'];
const [SMALL, LARGE] = ['16,1K,16K', '256K,4M'];

async function compare([hosts, ranksPerHost]: number[], settings: Settings): Promise<Findings> {
  const title = `${hosts} x ${ranksPerHost}`;
  settings.progress(title);
  const hccl = [process.execPath, fileURLToPath(import.meta.resolve('@hccl/cli/bin/hccl.js'))];
  const sizes = ['--bytes', hosts === 1 && !settings.quick ? `${SMALL},${LARGE}` : SMALL];
  const operators = settings.quick ? OPERATORS.slice(0, 1) : OPERATORS;
  const cellsOf = (report: string): Cell[] => (JSON.parse(report) as { rows: Cell[] }).rows;
  const folder = mkdtempSync(join(tmpdir(), 'hccl-bench-'));
  const table = join(folder, 'table.json');
  const cluster = await createCluster({ hosts });
  const onAll = (...words: string[]): Promise<string[]> =>
    runJob({
      hosts: cluster.hosts,
      ranksPerHost,
      command: [...hccl, ...words],
      timeoutMs: 600_000,
    });

  const rows: Row[] = [];
  const [errors, saved, selected]: number[][] = [[], [], []];
  try {
    await onAll('topo', '--save', table, '--measure');
    const flags = ['--sync', '--dry-run', '--json', '--rounds', String(settings.rounds)];
    const [report] = await onAll('tune', operators.join(), ...sizes, ...flags);
    for (const operator of operators) {
      const predicted = cellsOf(
        await run([...hccl, 'simulate', operator, table, ...sizes, '--json']),
      );
      const real = cellsOf(report).filter((each) => each.operator === operator);
      real.forEach((cell, index) => {
        const model = predicted[index];
        const timeOf = ({ algorithms }: Cell, name: string | undefined): number =>
          algorithms.find(({ algorithm }) => algorithm === name)!.seconds;
        const [simulated, usual] = [model, cell].map((each) => timeOf(each, cell.default));
        const best = Math.min(...cell.algorithms.map(({ seconds }) => seconds));
        errors.push(Math.max(usual / simulated, simulated / usual));
        saved.push(timeOf(cell, model.algorithms[0].algorithm) / best);
        selected.push(usual / best);
        const name = `${title}: ${operator} ${cell.bytes} B, ${cell.default}`;
        rows.push({ name, samples: { simulated: [simulated], real: [usual] } });
      });
    }
  } finally {
    await cluster.destroy();
    rmSync(folder, { recursive: true });
  }
  const figuresOf = (what: string, ratios: number[]): Target[] => [
    { what: `${title}: ${what}, median`, measured: median(ratios), atMost: 1.15 },
    { what: `${title}: ${what}, worst`, measured: Math.max(...ratios), atMost: 2 },
  ];
  const targets = [
    ...figuresOf('the factor between real and predicted', errors),
    ...figuresOf("the model's pick over the best", saved),
    ...figuresOf("the selector's pick over the best", selected),
  ];
  return { rows, targets };
}

export const simulatorChoices: Suite = {
  name: 'simulator-choices',
  description:
    'hccl simulate on measured links beside hccl tune, for small calls and shared memory',
  whyNot: whyNoCluster,
  async run(settings) {
    const all: Findings[] = [];
    for (const shape of settings.quick ? SHAPES.slice(0, 1) : SHAPES)
      all.push(await compare(shape, settings));
    return {
      rows: all.flatMap(({ rows }) => rows),
      targets: all.flatMap(({ targets }) => targets),
    };
  },
};
