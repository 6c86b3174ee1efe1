// A workload of mixed calls. Every rank draws the same calls from the seed, and knows each result
// from a formula.
import type * as hccl from '@hccl/ops';
import { Random } from '../random.js';
import { carve, type Data, renewPool } from './pool.js';

const OPERATORS = [
  'allReduce',
  'reduce',
  'reduceScatter',
  'broadcast',
  'allGather',
  'allGatherV',
  'allToAll',
  'barrier',
  'batchSendRecv',
] as const;

type Operator = (typeof OPERATORS)[number] | 'alloc';
export type Operators = typeof hccl;

interface Call {
  readonly operator: Operator;
  readonly count: number;
  readonly dtype: 'int32' | 'fp32';
  readonly op: 'sum' | 'max';
  readonly root: number;
  /** How much more than the others the next rank gives to allGatherV. */
  readonly surplus: number;
  readonly options: hccl.CallOptions;
}

/** For each way to differ: the operators that it applies to, and the odd rank's call. */
const DEVIATIONS = {
  operator: [['allReduce', 'broadcast', 'barrier', 'allToAll'], () => ({ operator: 'allGather' })],
  count: [
    ['allReduce', 'broadcast', 'reduce', 'allGather', 'allToAll'],
    ({ count }, random) => ({ count: random.pick([0, 1, 250_000].filter((n) => n !== count)) }),
  ],
  dtype: [
    ['allReduce', 'broadcast', 'reduceScatter'],
    ({ dtype }) => ({ dtype: dtype === 'fp32' ? 'int32' : 'fp32' }),
  ],
  op: [
    ['allReduce', 'reduce', 'reduceScatter'],
    ({ op }) => ({ op: op === 'sum' ? 'max' : 'sum' }),
  ],
  root: [['broadcast', 'reduce'], ({ root }) => ({ root: root === 0 ? 1 : 0 })],
  counts: [['allGatherV'], () => ({ surplus: 1 })],
  label: [['allReduce', 'broadcast', 'barrier'], () => ({ options: { label: 'odd' } })],
  algorithm: [['allReduce'], () => ({ options: { algo: 'nhr' } })],
  refused: [['allReduce', 'broadcast', 'barrier'], () => ({ options: { timeoutMs: -1 } })],
} satisfies Record<string, [Operator[], (call: Call, random: Random) => Partial<Call>]>;

export type Field = keyof typeof DEVIATIONS;
export const FIELDS = Object.keys(DEVIATIONS) as Field[];

export interface Plan {
  readonly seed: number;
  readonly steps: number;
  /** Elements per rank. By default a mix from none to more than a channel holds. */
  readonly counts?: readonly number[];
  /** The step at which `mismatch` happens, and from which `timeoutMs` holds. It is a collective. */
  readonly turningStep?: number;
  readonly mismatch?: { readonly rank: number; readonly field: Field };
  readonly timeoutMs?: number;
  /** Some calls are `comm.alloc`, and most of the others use its memory. */
  readonly alloc?: boolean;
}

const COUNTS = [0, 1, 1, 2, 7, 7, 100, 100, 3000, 40_000];
/** Mostly long enough for a peer to read them where they lie. */
const ALLOC_COUNTS = [0, 7, 3000, 3000, 40_000, 40_000];
const GUARD = -7;
const SPOILT = 1_000_000;

function callOf(plan: Plan, step: number, rank: number, size: number): Call {
  const { mismatch, turningStep = Infinity, timeoutMs } = plan;
  const random = new Random(plan.seed, step);
  const allocates = plan.alloc && (step === 0 || random.oneIn(8));
  const choices = step === turningStep ? OPERATORS.slice(0, -1) : OPERATORS;
  const call: Call = {
    operator: allocates ? 'alloc' : random.pick(choices),
    count: random.pick(plan.counts ?? (plan.alloc ? ALLOC_COUNTS : COUNTS)),
    dtype: random.pick(['int32', 'fp32']),
    op: random.pick(['sum', 'max']),
    root: random.below(size),
    surplus: 0,
    options: step >= turningStep ? { timeoutMs } : {},
  };
  if (!mismatch || step !== turningStep) return call;
  const [operators, deviate] = DEVIATIONS[mismatch.field];
  const options = mismatch.field === 'algorithm' ? { algo: 'ring' } : {};
  const usual = { ...call, operator: random.pick<Operator>(operators), options };
  return rank === mismatch.rank ? { ...usual, ...deviate(usual, random) } : usual;
}

/** The number of the collective that is made at `step`. */
export function callNumberAt(plan: Plan, step: number, size: number): number {
  const calls = Array.from({ length: step + 1 }, (_, each) => callOf(plan, each, 0, size));
  return calls.filter(({ operator }) => operator !== 'batchSendRecv').length;
}

interface Exercise {
  readonly lengths: readonly [input: number, output: number];
  readonly start: (input: Data, out: Data) => unknown;
  readonly expected: (index: number) => number;
}

function exerciseOf(
  ops: Operators,
  comm: hccl.Communicator,
  { operator, count, op, root, surplus, options }: Call,
  value: (rank: number, index: number) => number,
): Exercise {
  const { rank, size } = comm;
  const all = count * size;
  const [next, previous] = [(rank + 1) % size, (rank + size - 1) % size];
  const gathered = (i: number): number => value(Math.floor(i / count), i % count);
  const reduced = (i: number): number => {
    let result = 0;
    for (let r = 0; r < size; r++) {
      result = op === 'sum' ? result + value(r, i) : Math.max(result, value(r, i));
    }
    return result;
  };
  const of = (
    lengths: Exercise['lengths'],
    start: Exercise['start'],
    expected: Exercise['expected'],
  ): Exercise => ({ lengths, start, expected });

  switch (operator) {
    case 'allReduce':
      return of(
        [count, count],
        (x, out) => ops.allReduce(comm, x, { ...options, op, out }),
        reduced,
      );
    case 'reduce':
      return of(
        [count, rank === root ? count : 0],
        (x, out) => ops.reduce(comm, x, { ...options, op, root, ...(rank === root && { out }) }),
        reduced,
      );
    case 'reduceScatter':
      return of(
        [all, count],
        (x, out) => ops.reduceScatter(comm, x, { ...options, op, out }),
        (i) => reduced(rank * count + i),
      );
    case 'broadcast':
      return of(
        [count, count],
        (x, out) => (out.set(x), ops.broadcast(comm, out, { ...options, root })),
        (i) => value(root, i),
      );
    case 'allGather':
      return of([count, all], (x, out) => ops.allGather(comm, x, { ...options, out }), gathered);
    case 'allGatherV': {
      const counts = Array.from({ length: size }, (_, r) => count + (r === next ? surplus : 0));
      return of(
        [count, all + surplus],
        (x, out) => ops.allGatherV(comm, x, { ...options, counts, out }),
        gathered,
      );
    }
    case 'allToAll':
      return of(
        [all, all],
        (x, out) => ops.allToAll(comm, x, { ...options, out }),
        (i) => value(Math.floor(i / count), rank * count + (i % count)),
      );
    case 'alloc':
      return of([0, 0], () => renewPool(comm, options), reduced);
    case 'barrier':
      return of([0, 0], () => ops.barrier(comm, options), reduced);
    case 'batchSendRecv':
      return of(
        [count, count],
        (send, recv) =>
          ops.batchSendRecv(
            comm,
            [
              { send, to: next },
              { recv, from: previous },
            ],
            options,
          ),
        (i) => value(previous, i),
      );
  }
}

/** Makes one call, and returns how many collectives it finished: 1 or 0. */
export async function makeStep(
  ops: Operators,
  comm: hccl.Communicator,
  plan: Plan,
  step: number,
): Promise<number> {
  const call = callOf(plan, step, comm.rank, comm.size);
  const value = (rank: number, index: number): number => (rank * 131 + index * 7 + step) % 1021;
  const { lengths, start, expected } = exerciseOf(ops, comm, call, value);
  const kind = call.dtype === 'fp32' ? Float32Array : Int32Array;
  // Each rank chooses for itself, so one call meets both kinds of memory.
  const choice = new Random(plan.seed, step, comm.rank);
  const arrayOf = (half: 0 | 1, length: number): Data => {
    const pooled = plan.alloc && call.operator !== 'alloc' && !choice.oneIn(4);
    return (pooled && carve(comm, half, kind, length)) || new kind(length);
  };
  const input = arrayOf(0, lengths[0]);
  for (let i = 0; i < input.length; i++) input[i] = value(comm.rank, i);
  const guarded = arrayOf(1, lengths[1] + 2).fill(GUARD);
  const out = guarded.subarray(1, -1);
  const check = (what: string, data: Data, right: (index: number) => number): void => {
    for (let i = 0; i < data.length; i++) {
      if (data[i] === right(i)) continue;
      const where = `step ${step}, ${JSON.stringify(call)}`;
      throw new Error(`Wrong result: ${what}[${i}] is ${data[i]}, not ${right(i)}, in ${where}.`);
    }
  };

  try {
    await start(input, out);
    check('out', out, expected);
    return call.operator === 'batchSendRecv' ? 0 : 1;
  } catch (error) {
    // Carrying on after a refusal must not pair the next call with the others' present one.
    if (call.options.timeoutMs === -1 && !(error as hccl.HcclError).fatal) return 1;
    throw error;
  } finally {
    check('input', input, (i) => value(comm.rank, i));
    check('guard', kind.of(guarded[0], guarded.at(-1)!), () => GUARD);
    // The arrays are this rank's again. A peer that still reads them must not return a result.
    if (plan.alloc) for (const data of [input, out]) data.fill(SPOILT);
  }
}
