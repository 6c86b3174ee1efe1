import type { Kernel, KernelArguments, KernelParameters } from '@hcomm/plugin-api';
import { allGatherKernels } from '../../all-gather/kernel.js';
import { allReduceKernels } from '../../all-reduce/kernel.js';
import { recordExchange } from '../../all-to-all-v/kernel.js';
import { reduceScatterKernels } from '../../reduce-scatter/kernel.js';
import type { Call, Collective } from '../call.js';
import { cutUp } from '../executor/execute.js';
import { allRanks } from '../executor/routes.js';
import type { Decision } from '../plan.js';
import { type BlockKernels, recordBlocks } from './blocks.js';

const BLOCK_KERNELS: Partial<Record<Collective, BlockKernels>> = {
  allReduce: allReduceKernels,
  allGather: allGatherKernels,
  allGatherV: allGatherKernels,
  reduceScatter: reduceScatterKernels,
  reduceScatterV: reduceScatterKernels,
};

/** A built-in kernel, and the arguments with which it does one call. */
export interface KernelChoice {
  /** Calls with the same key share the kernel. */
  readonly key: string;
  readonly kernel: Kernel;
  readonly args: KernelArguments<KernelParameters>;
}

export const isExchange = (operator: Collective): boolean =>
  operator === 'allToAllV' || operator === 'allToAllVC';

export function exchangeArguments({
  send,
  recv,
}: Pick<Call, 'send' | 'recv'>): KernelChoice['args'] {
  return {
    sendCounts: send!.counts,
    sendDispls: send!.displs,
    recvCounts: recv!.counts,
    recvDispls: recv!.displs,
  };
}

/** The kernel that sends the same messages as the plan of a decision would, if there is one. */
export function kernelFor(decision: Decision, rank: number): KernelChoice | undefined {
  return isExchange(decision.call.operator)
    ? exchangeKernel(decision, rank)
    : blockKernel(decision, rank);
}

function exchangeKernel(
  { call, facts, algorithm }: Decision,
  rank: number,
): KernelChoice | undefined {
  const { size, topology } = facts;
  const record = recordExchange(algorithm.name, allRanks({ topology, rank }));
  if (!record) return undefined;
  const name = `allToAllV ${algorithm.name}`;
  const parameters = { sendCounts: size, sendDispls: size, recvCounts: size, recvDispls: size };
  const kernel = { name, dtype: call.dtype, parameters, disjoint: true, record };
  return { key: `${name} ${call.dtype}`, kernel, args: exchangeArguments(call) };
}

function blockKernel(decision: Decision, rank: number): KernelChoice | undefined {
  const { call, facts, algorithm, regions } = decision;
  const { operator, dtype, op = 'sum', inPlace = false } = call;
  const { size, topology } = facts;
  const kernels = BLOCK_KERNELS[operator];
  if (!kernels || !Object.hasOwn(kernels.byAlgorithm, algorithm.name) || size === 1)
    return undefined;
  // The kernels neither go along a partial mesh's dimensions nor convert.
  if (algorithm.name === 'Mesh' && !topology.fullMesh) return undefined;
  if (decision.widened) return undefined;

  const { blocks, window } = cutUp(decision);
  const starts: number[] = [];
  const counts: number[] = [];
  let longest = 1;
  for (const [index, pieces] of blocks.entries()) {
    let start = regions[index][kernels.side]!.offset;
    for (const { count } of pieces) {
      starts.push(count === 0 ? 0 : start);
      counts.push(count);
      longest = Math.max(longest, count);
      start += count;
    }
  }

  const name = `${operator.replace(/V$/, '')} ${algorithm.name}`;
  const site = { topology, rank, size, inPlace, divisor: op === 'avg' ? size : 1 };
  const kernel = {
    name,
    dtype,
    op: op === 'avg' ? 'sum' : op,
    parameters: { window: 'scalar', starts: starts.length, counts: counts.length },
    disjoint: true,
    record: recordBlocks(kernels.byAlgorithm[algorithm.name]!, site),
  } as const;
  const args = { window: Math.min(window, longest), starts, counts };
  return { key: `${name} ${dtype} ${op} ${inPlace}`, kernel, args };
}
