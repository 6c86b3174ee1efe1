import type { ParameterValues } from '@hccl/ops/custom';
import type { OperatorInfo } from '@hccl/ops/plan';
import {
  DATA_TYPES,
  ELEMENT_BYTES,
  ENGINES,
  isReducible,
  REDUCE_OPS,
  type DataType,
  type Engine,
  type ReduceOp,
} from '@hcomm/plugin-api';
import { canReduce } from '@hcomm/plugin-api/internal';
import { chooseType } from '../choose-type.js';
import { choose } from '../choose.js';
import { opsOf } from '../operators/plannable.js';
import { BENCHMARKS, type Benchmark, type CustomBenchmark } from './shapes.js';

const DEFAULT_FIRST_BYTES = 8;
const DEFAULT_LAST_BYTES = 64 * 2 ** 20;
const MAX_SIZES = 10_000;

export type Average = 'first' | 'avg' | 'min' | 'max';

export interface BenchFlags {
  readonly ranks?: number;
  readonly bytes?: readonly number[];
  readonly minbytes?: number;
  readonly maxbytes?: number;
  readonly stepfactor?: number;
  readonly stepbytes?: number;
  readonly iters?: number;
  readonly warmup: number;
  readonly dtype: string;
  readonly op?: string;
  readonly root: number | 'all';
  /** The calls of each size whose results are checked. */
  readonly check: number;
  /** The calls that are queued before any is awaited. */
  readonly batch?: number;
  /** How often the table is measured. */
  readonly cycles?: number;
  /** Whose time is reported. By default the slowest rank's. */
  readonly average?: Average;
  readonly timeoutMs?: number;
  readonly algo?: string;
  readonly engine?: string;
  readonly sync?: boolean;
  readonly alloc?: boolean;
  readonly operator?: string;
  readonly set?: ParameterValues;
  readonly json?: boolean;
  readonly html?: string;
  /** Set on the ranks that `-n` starts. */
  readonly asRank?: boolean;
}

/** What one table's worth of sizes is run with. Operators that only move data have no `op`. */
export interface Series {
  readonly dtype: DataType;
  readonly op?: ReduceOp;
}

export interface Settings extends Pick<
  BenchFlags,
  'iters' | 'warmup' | 'check' | 'batch' | 'cycles' | 'average' | 'algo' | 'sync' | 'alloc'
> {
  readonly name: string;
  readonly benchmark: Benchmark | CustomBenchmark;
  readonly parameters?: ParameterValues;
  /** In bytes, before rounding to whole elements. */
  readonly sizes: readonly number[];
  readonly series: readonly Series[];
  readonly root: number;
  /** Every rank is the root in turn. */
  readonly allRoots: boolean;
  /** `algo` is a module's, so the built-in choice is timed beside it. */
  readonly compares?: boolean;
  readonly engine?: Engine;
}

export function settingsOf(operator: string | OperatorInfo, flags: BenchFlags): Settings {
  const { name, benchmark, ops } = subjectOf(operator);
  const { iters, warmup, check, batch, cycles, average, root, algo, sync, alloc } = flags;
  return {
    ...{ name, benchmark, iters, warmup, check, batch, cycles, average, algo, sync, alloc },
    ...{ root: root === 'all' ? 0 : root, allRoots: root === 'all', parameters: flags.set },
    sizes: name === 'barrier' ? [0] : (flags.bytes ?? sizesOf(flags)),
    series: seriesOf(ops, flags),
    engine: flags.engine === undefined ? undefined : choose('engine', flags.engine, ENGINES),
  };
}

function subjectOf(
  operator: string | OperatorInfo,
): Pick<Settings, 'name' | 'benchmark'> & { ops: readonly ReduceOp[] } {
  if (typeof operator === 'object') {
    const { name, ops, definition } = operator.planner;
    const benchmark = { custom: operator, rooted: definition.rooted, busFactor: () => 1 };
    return { name, benchmark, ops };
  }
  const aliases = { send: 'send-recv', recv: 'send-recv' };
  const benchmark = BENCHMARKS[choose('operator', operator, Object.keys(BENCHMARKS), aliases)];
  return {
    name: benchmark.operator === 'send' ? 'sendRecv' : benchmark.operator,
    benchmark,
    ops: opsOf(benchmark.operator),
  };
}

export function checkRoot({ root }: Settings, size: number): void {
  if (root >= size) throw new Error(`The root is ${root}, but ranks run from 0 to ${size - 1}.`);
}

/** Each size's count: rounded down to whole elements for every rank, but not down to none. */
export function countsOf({ sizes, benchmark }: Settings, dtype: DataType, size: number): number[] {
  const unit = ELEMENT_BYTES[dtype] * (benchmark.blocks ? size : 1);
  return [...new Set(sizes.map((bytes) => bytes && Math.max(1, Math.floor(bytes / unit))))];
}

function sizesOf({ minbytes, maxbytes, stepfactor, stepbytes }: BenchFlags): number[] {
  const first = minbytes ?? Math.min(DEFAULT_FIRST_BYTES, maxbytes ?? Infinity);
  const last = maxbytes ?? Math.max(DEFAULT_LAST_BYTES, first);
  if (first > last) throw new Error(`-b (${first} bytes) must not exceed -e (${last} bytes).`);
  if (stepbytes !== undefined && stepfactor !== undefined) {
    throw new Error('Sizes grow by a factor (-f) or by a step (-i). Give only one of the two.');
  }
  if (stepbytes === 0 && first < last) throw new Error('-i must be at least 1 byte.');
  const after = (bytes: number): number =>
    Math.max(bytes + 1, stepbytes === undefined ? bytes * (stepfactor ?? 2) : bytes + stepbytes);

  const sizes: number[] = [];
  for (let bytes = first; bytes <= last; bytes = after(bytes)) {
    if (sizes.push(bytes) > MAX_SIZES) {
      throw new Error(`That range has more than ${MAX_SIZES} sizes. Take a larger step with -i.`);
    }
  }
  return sizes;
}

function seriesOf(allowed: readonly ReduceOp[], flags: BenchFlags): Series[] {
  const { dtype, op } = flags;
  const dtypes = dtype === 'all' ? DATA_TYPES : [chooseType(dtype)];
  const known = allowed.length > 0 ? allowed : REDUCE_OPS;
  const ops = op === 'all' ? known : [choose('op', op ?? known[0], known)];
  if (allowed.length === 0) return dtypes.map((dtype) => ({ dtype }));

  const series = dtypes
    .filter(isReducible)
    .flatMap((dtype) => ops.map((op) => ({ dtype, op })))
    .filter(({ dtype, op }) => canReduce(dtype, op));
  if (series.length > 0) return series;
  throw new Error(
    isReducible(dtypes[0])
      ? `${ops[0]} needs ${ops[0] === 'avg' ? 'a floating-point' : 'an integer'} type, and ${dtypes[0]} is not one.`
      : `${dtypes[0]} can be moved but not reduced. Choose another type or operator.`,
  );
}
