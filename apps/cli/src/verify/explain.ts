import { type Collective, plan, type Plan } from '@hccl/ops';
import { formatProgram, type Program, repeatOf } from '@hcomm/plugin-api';
import { printable } from '../printable.js';
import type { Cluster } from './clusters.js';
import { printJson } from './json.js';
import { SETTINGS } from './sweep.js';
import { callOf, runTrial, type Trial } from './trial.js';

export interface ExplainOptions {
  readonly algo?: string;
  readonly print?: number | true;
  readonly json?: boolean;
}

/** Slices over all ranks and passes. The verifier keeps a record of each. */
const MAX_SLICES = 2 ** 22;

/** Says what one call runs and why, and verifies it. */
export function explain(
  { name, graph }: Cluster,
  operator: Collective,
  count: number,
  { algo, print, json }: ExplainOptions,
): void {
  if (typeof print === 'number' && print >= graph.size) {
    throw new Error(`--print names rank ${print}; expected 0 to ${graph.size - 1}.`);
  }
  const { HCCL_ALGO, HCCL_DETERMINISTIC } = process.env;
  const strict = HCCL_DETERMINISTIC?.toLowerCase() === 'strict';
  const settings = { ...SETTINGS, strict, algo: HCCL_ALGO };
  const trial: Trial = { operator, dtype: 'fp32', count, algo, settings };
  const planAt = (rank: number): Plan => plan(callOf(trial, graph.size, rank), graph, rank);

  const { algorithm, why } = planAt(0);
  if (!json) {
    console.log(`${operator} of ${count} fp32 on ${printable(name)}`);
    console.log(`Algorithm: ${algorithm} (${why})`);
  }
  const ranks = [...Array(graph.size).keys()];
  let slices = 0;
  if (ranks.some((rank) => (slices += slicesOf(planAt(rank).program)) > MAX_SLICES)) {
    throw new Error(`${algorithm} is too large to verify here. Lower --count, or the ranks.`);
  }

  const { messages, bytes } = runTrial(trial, graph);
  const programs = ranks
    .filter((rank) => print === true || print === rank)
    .map((rank) => ({ rank, listing: formatProgram(planAt(rank).program) }));
  if (json) {
    const call = { cluster: name, operator, count };
    return printJson({ ok: true, ...call, algorithm, why, messages, bytes, programs });
  }
  console.log(`Verified: ${messages} messages carry ${bytes} bytes.`);
  for (const { rank, listing } of programs) console.log(`\nrank ${rank}: ${listing}`);
}

function slicesOf(program: Program): number {
  let slices = program.steps.length;
  for (const task of program.steps.flat()) {
    if (task.kind === 'send') slices += task.source.length;
    if (task.kind === 'fold') slices += task.target.length;
  }
  return slices * repeatOf(program).passes;
}
