import { type Engine, ENGINES } from '@hcomm/plugin-api';
import { checkKeys, checkOneOf } from '../common/refusal.js';
import type { Call, Plan } from '../op-common/call.js';
import type { Context } from '../op-common/entry/context.js';
import { contextOf } from '../op-common/entry/invoke.js';
import { blocksOf, readCounts } from '../op-common/entry/layouts.js';
import type { Counts } from '../op-common/entry/options.js';
import type { Communicator } from './communicator.js';
import { type EngineChoice, explainEngine } from './explain-engine.js';

export interface ExplainedCall extends Pick<Call, 'operator' | 'op' | 'root' | 'algo'> {
  /** Elements in the vector of `allReduce`, `reduce` and `broadcast`; otherwise per rank. */
  readonly count?: number;
  /** For a V form, instead of `count`. */
  readonly counts?: Counts;
  /** `'fp32'` by default. */
  readonly dtype?: Call['dtype'];
  readonly engine?: Engine;
}

export interface Explanation extends Plan, EngineChoice {}

const ROOTED = /^(reduce|broadcast|scatter|gatherV?)$/;
const KEYS = new Set(['operator', 'count', 'counts', 'dtype', 'op', 'root', 'algo', 'engine']);

/** The algorithm and engine that a call would use and why, with this rank's program. It moves no data. */
export function explain(comm: Communicator, call: ExplainedCall): Explanation {
  const context = contextOf('explain', comm);
  checkKeys('explain', call, KEYS);
  const { engine, ...shape } = call;
  checkOneOf('explain', 'engine', engine, ENGINES);
  const whole = completed(context, shape);
  const plan = context.plan(whole);
  return { ...plan, ...explainEngine(context, whole, plan.program, engine) };
}

function completed(context: Context, call: ExplainedCall): Call {
  const { counts, count = 0, dtype = 'fp32', ...given } = call;
  const { operator } = given;
  const rest = { ...given, root: given.root ?? (ROOTED.test(operator) ? 0 : undefined) };
  if (!/VC?$/.test(operator)) return { ...rest, dtype, count };
  const perRank = counts ?? new Array<number>(context.size).fill(count);
  const blocks = blocksOf(readCounts('explain', 'counts', perRank, context.size));
  const send = /gatherV/i.test(operator) ? undefined : blocks;
  const recv = operator === 'reduceScatterV' ? undefined : blocks;
  return { ...rest, dtype, count: 0, send, recv };
}
