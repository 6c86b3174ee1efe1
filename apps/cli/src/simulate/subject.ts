import {
  algorithmsFor,
  type Call,
  type Collective,
  COLLECTIVES,
  plan,
  type PlanSettings,
  resultOf,
} from '@hccl/ops';
import { readConfig } from '@hcomm/coll-comm-mgr';
import { readTuningFile } from '@hcomm/coll-comm-mgr/rank-table';
import { DATA_TYPES, ELEMENT_BYTES, type RankGraph } from '@hcomm/plugin-api';
import type { VirtualRank } from '@hcomm/virtual';
import { choose } from '../choose.js';
import type { SimulateFlags } from './flags.js';

/** One call on all ranks, under any of its algorithms. */
export interface SimulatedCall {
  /** Of the larger array, after rounding to whole elements. */
  readonly bytes: number;
  readonly algorithms: () => readonly string[];
  /** What `algo` is called, or without it what the selector chooses. */
  readonly choice: (algo?: string) => { readonly algorithm: string; readonly why: string };
  readonly threadsOf: (rank: number, algo: string) => VirtualRank['threads'];
  readonly virtualRank: (rank: number, algo: string) => VirtualRank;
}

/** An operator on a cluster. */
export interface Subject {
  readonly operator: string;
  readonly callOf: (bytes: number) => SimulatedCall;
}

const ON_ONE_VECTOR: readonly Collective[] = ['allReduce', 'reduce', 'broadcast'];

export function subjectOf(name: string, graph: RankGraph, flags: SimulateFlags): Subject {
  const { size } = graph;
  const operator = choose('operator', name, COLLECTIVES);
  const dtype = choose('type', flags.datatype, DATA_TYPES);
  const unit = ELEMENT_BYTES[dtype] * (ON_ONE_VECTOR.includes(operator) ? 1 : size);
  const common = { operator, dtype, root: flags.root, settings: settingsOfJob() };

  const callOf = (bytes: number): SimulatedCall => {
    const count = operator === 'barrier' ? 0 : bytes && Math.max(1, Math.floor(bytes / unit));
    const call = {
      ...common,
      ...amountOf(operator, count, size),
      inPlace: operator === 'broadcast',
    };
    const threadsOf: SimulatedCall['threadsOf'] = (rank, algo) => [
      plan({ ...call, algo }, graph, rank).program,
    ];
    return {
      bytes: count * unit,
      algorithms: () => algorithmsFor(call, graph),
      choice: (algo) => plan({ ...call, algo }, graph, 0),
      threadsOf,
      virtualRank: (rank, algo) => ({
        threads: threadsOf(rank, algo),
        result: resultOf(call, size, rank),
      }),
    };
  };
  return { operator, callOf };
}

/** What a job that was started with these variables would plan with, given a core per rank. */
function settingsOfJob(): PlanSettings {
  const { bufferBytes, strict, algo, tuningFile } = readConfig(process.env);
  const tuning = tuningFile ? readTuningFile(tuningFile) : undefined;
  const scratchBytes = bufferBytes / 2;
  return { scratchBytes, strict, algo, tuning, oversubscribed: false, sharedMemory: true };
}

/** The V forms get even blocks. */
function amountOf(
  operator: Collective,
  count: number,
  size: number,
): Pick<Call, 'count' | 'send' | 'recv'> {
  if (!/VC?$/.test(operator)) return { count };
  const counts = Array<number>(size).fill(count);
  const blocks = { counts, displs: counts.map((_, rank) => rank * count) };
  return {
    count: 0,
    send: /gatherV/i.test(operator) ? undefined : blocks,
    recv: operator === 'reduceScatterV' ? undefined : blocks,
  };
}
