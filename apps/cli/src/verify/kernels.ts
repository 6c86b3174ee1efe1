import type { CollectiveKernel, KernelExample } from '@hccl/ops';
import { builtInKernelOf, framedKernel } from '@hccl/ops/plan';
import { compile } from '@hcomm/ccu';
import {
  ELEMENT_BYTES,
  formatProgram,
  INPUT,
  type Microcode,
  OUTPUT,
  slice,
} from '@hcomm/plugin-api';
import { flattenArguments } from '@hcomm/plugin-api/internal';
import {
  type KernelLaunch,
  traceKernels,
  VerificationError,
  verify,
  type VirtualRank,
} from '@hcomm/virtual';
import type { CheckedCall } from '../html/verify-page.js';
import { type BuiltInTrial, callOf } from '../operators/trial.js';
import { type Cluster, imagine } from './clusters.js';
import type { ExplainFlags } from './explain.js';
import type { Failure } from './tally.js';

const SIZES = [2, 3, 4, 5, 7, 8, 16];
const COUNTS = [0, 1, 5, 64, 1001, 20_011];

export const kernelNameOf = (source: CollectiveKernel): string =>
  source.kernel({ rank: 0, size: SIZES[0] }).name;

/** What came of one kernel's launches. */
export class KernelTally {
  readonly name: string;
  readonly failures: Failure[] = [];
  readonly failedCalls = new Map<Failure, CheckedCall>();
  readonly unchecked: string[] = [];
  calls = 0;
  example: CheckedCall | undefined;

  constructor(
    private readonly source: CollectiveKernel,
    readonly clusters: readonly Cluster[],
  ) {
    this.name = kernelNameOf(source);
    if (!source.result) this.unchecked.push(`the result of ${this.name}. Give it a result().`);
    this.unchecked.push(`${this.name} with other arguments or data than its example() gives.`);
  }

  /** Gives the ranks' programs, unless it failed before there were any. */
  check({ name: cluster, graph }: Cluster, count: number): readonly VirtualRank[] {
    let ranks: readonly VirtualRank[] = [];
    const call = `count ${count}`;
    const drawn = { title: `${this.name} on ${cluster} (${call})`, ranks: () => ranks, graph };
    this.calls++;
    try {
      ranks = traceKernels(launchesOf(this.source, graph.size, count));
      verify(ranks);
      if (!this.example || (graph.size <= 4 && count <= 64)) this.example = drawn;
    } catch (error) {
      const { fault, place, slice, cycle } = error as Partial<VerificationError>;
      const message = error instanceof Error ? error.message : String(error);
      const subject = { cluster, operator: this.name, algorithm: 'kernel', call };
      const failure = { ...subject, message, fault, place, slice, cycle };
      this.failures.push(failure);
      this.failedCalls.set(failure, { ...drawn, error });
    }
    return ranks;
  }
}

export function* sweepKernels(
  sources: readonly CollectiveKernel[],
  given: Cluster | undefined,
  { count, print, json }: ExplainFlags & { readonly count?: number },
): Iterable<KernelTally> {
  for (const source of sources) {
    const tally = new KernelTally(source, given ? [given] : SIZES.map((size) => imagine([[size]])));
    for (const cluster of tally.clusters) {
      for (const each of count === undefined ? COUNTS : [count]) {
        tally.check(cluster, each).forEach(({ threads }, rank) => {
          if (json || (print !== true && print !== rank)) return;
          console.log(`rank ${rank}: ${formatProgram(threads[0])}\n`);
        });
      }
    }
    yield tally;
  }
}

/** What `registerKernel` would load on each rank, and what `example` would launch. */
function launchesOf(source: CollectiveKernel, size: number, asked: number): KernelLaunch[] {
  const places = Array.from({ length: size }, (_, rank) => ({ rank, size }));
  const channels = places.map((place) => [...new Set(source.channels?.(place))]);
  return places.map((place) => {
    const { rank } = place;
    const neighbours = channels[rank];
    const stranger = neighbours.find((peer) => peer === rank || !channels[peer]?.includes(rank));
    if (stranger !== undefined) {
      const problem = `has a channel to ${stranger}, which is no peer that names this rank too.`;
      throw new VerificationError('unpaired', { rank }, problem);
    }
    const kernel = source.kernel(place);
    const compiled = compile(framedKernel(kernel, neighbours));
    checkChannels(compiled, rank, neighbours);

    const example: KernelExample = source.example?.({ ...place, count: asked }) ?? {};
    const { args = {}, data, outputCount } = example;
    const count = data ? data.byteLength / ELEMENT_BYTES[kernel.dtype] : (example.count ?? asked);
    const output = slice(OUTPUT, 0, outputCount ?? count);
    const input = outputCount === undefined ? output : slice(INPUT, 0, count);
    const result = source.result?.({ ...place, count: asked, args, input, output });
    return {
      ...{ count, outputCount, data, args: flattenArguments(kernel, args) },
      microcode: { ...compiled, dropsEvents: neighbours.length > 0 },
      result: result && { inputs: [input], ...result },
    };
  });
}

function checkChannels({ instructions }: Microcode, rank: number, channels: number[]): void {
  for (const each of instructions) {
    if (each.op !== 'task' || each.task.kind === 'send' || !('peer' in each.task)) continue;
    if (channels.includes(each.task.peer)) continue;
    const problem = `has a ${each.task.kind} for rank ${each.task.peer}, which its channels lack.`;
    throw new VerificationError('malformed', { rank }, problem);
  }
}

const builtIn = new Map<string, Microcode>();

/** Where a built-in call has a kernel, that must give the result of its programs too. */
export function verifyBuiltInKernel(
  trial: BuiltInTrial,
  algorithm: string,
  ranks: readonly VirtualRank[],
): void {
  const launches: KernelLaunch[] = [];
  for (const rank of ranks.keys()) {
    const call = callOf(trial, ranks.length, rank);
    const found = builtInKernelOf(call, algorithm, ranks.length, rank);
    if (!found) return;
    const key = [found.kernel.name, call.dtype, ranks.length, rank].join();
    if (!builtIn.has(key)) builtIn.set(key, compile(found.kernel));
    const [count, outputCount] = [call.send!, call.recv!].map(({ counts, displs }) =>
      Math.max(...counts.map((each, peer) => displs[peer] + each)),
    );
    const { result } = ranks[rank];
    launches.push({ microcode: builtIn.get(key)!, args: found.args, count, outputCount, result });
  }
  verify(traceKernels(launches));
}
