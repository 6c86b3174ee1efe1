import type { Block, ScheduleBuilder } from '@hcomm/plugin-api';
import { deal, join, type Pattern } from '../template/group.js';
import { mesh } from '../template/mesh.js';
import { pairwise } from '../template/pairwise.js';
import { pipeline } from '../template/pipeline.js';
import type { AlgorithmArgs } from './algorithm.js';
import { dividing } from './average.js';
import { roundResult } from './narrowing.js';
import type { Hop, Scheme } from './schemes.js';
import { unwidened } from './widening.js';

type Stage = () => void;

/** The two halves of AllReduce along some hops, with one stage per hop. */
export interface Halves {
  /** Leaves this rank with its share of the vector reduced. */
  readonly reduceScatter: readonly Stage[];
  /** Spreads every rank's share. */
  readonly allGather: readonly Stage[];
}

/** Each hop deals out among its group what the hop before left to this rank. */
export function halvesOf(
  schedule: ScheduleBuilder,
  hops: readonly Hop[],
  vector: Block,
  args: AlgorithmArgs,
): Halves {
  const reduceScatter: Stage[] = [];
  const allGather: Stage[] = [];
  let share = vector;
  hops.forEach(({ pattern, group }, index) => {
    const blocks = deal(share, group.members.length);
    share = blocks[group.self];
    const reduce = (): void => pattern.reduceScatter(schedule, group, blocks);
    const completes = index === hops.length - 1;
    reduceScatter.push(completes ? () => dividing(schedule, share, args.divisor, reduce) : reduce);
    allGather.unshift(() => {
      if (completes) roundResult(schedule, args, share);
      unwidened(schedule, () => pattern.allGather(schedule, group, blocks));
    });
  });
  return { reduceScatter, allGather };
}

/** The pattern for a first hop. A mesh and `Pairwise` send nothing there but inputs. */
export function onInputs(pattern: Pattern): Pattern {
  if (pattern !== mesh && pattern !== pairwise) return pattern;
  return {
    ...pattern,
    reduceScatter: (schedule, group, blocks) =>
      unwidened(schedule, () => pattern.reduceScatter(schedule, group, blocks)),
  };
}

/** Runs the named halves along a scheme, on a vector whose shares are in the order of its owners. */
export function follow(
  schedule: ScheduleBuilder,
  scheme: Scheme,
  args: AlgorithmArgs,
  vector: Block,
  ...names: (keyof Halves)[]
): void {
  const hops = scheme
    .hops(args)
    .map((hop, i) =>
      i === 0 && args.widePartials ? { ...hop, pattern: onInputs(hop.pattern) } : hop,
    );
  const halves = halvesOf(schedule, hops, vector, args);
  const stages: Stage[] = [];
  for (const name of names) stages.push(...halves[name]);
  if (scheme.pipelined) pipeline(schedule, stages);
  else for (const stage of stages) stage();
}

/** The vector in which rank r's share is `blocks[r]`. */
export function vectorOf(
  scheme: Scheme,
  { topology }: AlgorithmArgs,
  blocks: readonly Block[],
): Block {
  return join(scheme.owners(topology).map((rank) => blocks[rank]));
}

/** Each rank's share of a vector: the reverse of `vectorOf`. */
export function sharesOf(
  scheme: Scheme,
  { topology, size }: AlgorithmArgs,
  vector: Block,
): Block[] {
  const shares = deal(vector, size);
  const blocks = [...shares];
  scheme.owners(topology).forEach((rank, index) => (blocks[rank] = shares[index]));
  return blocks;
}
