import type { Collective } from '@hccl/ops';
import type { Program, RankGraph } from '@hcomm/plugin-api';
import { repeatOf } from '@hcomm/plugin-api/internal';
import { verify, type VerifyReport } from '@hcomm/virtual';
import { type Plannable, programsOf } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';
import { checkCustomTrial } from './custom-sweep.js';
import { verifyBuiltInKernel } from './kernels.js';

export interface TrialReport extends VerifyReport {
  readonly algorithm: string;
}

/** These promise to use only links that the rank graph has. */
const LINK_BOUND = ['Mesh', 'MeshOneShot', 'Star'];

/** The slices of one pass. The verifier keeps a record of each, in every pass. */
export function lengthOf({ steps }: Program): number {
  let slices = steps.length;
  for (const task of steps.flat()) {
    if (task.kind === 'send') slices += task.source.length;
    if (task.kind === 'fold') slices += task.target.length;
  }
  return slices;
}

export const workOf = (program: Program): number => lengthOf(program) * repeatOf(program).passes;

/** Plans the trial on every rank, as real calls do, and verifies the programs. */
export function verifyTrial(operator: Plannable, trial: Trial, graph: RankGraph): TrialReport {
  const { planner } = operator;
  const { algorithm, ranks } = programsOf(operator, trial, graph);
  if (planner) checkCustomTrial(planner, trial, graph, ranks);
  const rankGraph = !planner && LINK_BOUND.includes(algorithm) ? graph : undefined;
  const report = verify(ranks, { rankGraph, scratchBytes: trial.settings?.scratchBytes });
  if (!planner)
    verifyBuiltInKernel({ ...trial, operator: operator.name as Collective }, algorithm, ranks);
  return { ...report, algorithm };
}
