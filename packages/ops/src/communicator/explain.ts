import type {
  CcuPreview,
  CommunicatorCcu,
  DataType,
  Engine,
  ReduceOp,
  WireType,
} from '@hcomm/plugin-api';
import { checkKeys, refuse } from '@hcomm/plugin-api/internal';
import { familyOf } from '../all-to-all-v/kernel-calls.js';
import {
  type Call,
  type Collective,
  isVForm,
  layoutsOf,
  opOf,
  type Plan,
} from '../op-common/call.js';
import { type Context, contextOf } from '../op-common/entry/context.js';
import { checkEngine, chooseEngine, type EngineChoice } from '../op-common/entry/engine.js';
import { blocksOf, readCounts } from '../op-common/entry/layouts.js';
import type { Counts } from '../op-common/entry/options.js';
import type { Communicator } from './communicator.js';

/** A call for {@link explain}: its operator, size and options, without arrays. */
export interface ExplainedCall {
  /** Such as `'allReduce'`. */
  readonly operator: Collective;
  /** Elements in the vector of `allReduce`, `reduce`, `broadcast` and the scans; otherwise per rank. */
  readonly count?: number;
  /** For a V form, instead of `count`. */
  readonly counts?: Counts;
  /** `'fp32'` by default. */
  readonly dtype?: DataType;
  /** `'sum'` by default. */
  readonly op?: ReduceOp;
  /** 0 by default. */
  readonly root?: number;
  /** Forces an algorithm. */
  readonly algo?: string;
  /** The type in which fp32 travels between hosts. */
  readonly wire?: WireType;
  /** Forces an engine. */
  readonly engine?: Engine;
  /** Answers as if no algorithm had been registered. */
  readonly builtInOnly?: boolean;
}

/** What {@link explain} says of a call. */
export interface Explanation extends Plan, EngineChoice {}

const ROOTED = /^(reduce|broadcast|scatterV?|gatherV?)$/;
const KEYS = new Set([
  'operator',
  'count',
  'counts',
  'dtype',
  'op',
  'root',
  'algo',
  'wire',
  'engine',
  'builtInOnly',
]);

/**
 * The algorithm and engine that a call would use and why, with this rank's program. It moves no
 * data.
 *
 * @example
 * ```ts
 * const { algorithm, why } = explain(comm, { operator: 'allReduce', count: 1024 });
 * ```
 */
export function explain(comm: Communicator, call: ExplainedCall): Explanation {
  const context = contextOf('explain', comm);
  checkKeys('explain', call, KEYS);
  const { engine, ...shape } = call;
  checkEngine(context, 'explain', engine);
  const whole = completed(context, shape);
  const plan = context.plans.plan(whole);
  const slot = whole.send && whole.recv && familyOf(context, whole)?.slot;

  let microcode: string | undefined;
  const shortage = (ccu: CommunicatorCcu): string | undefined => {
    const preview = slot ? slot.preview(ccu) : previewPlan(context, whole, plan);
    if (!preview.shortage) microcode = preview.listing;
    return preview.shortage;
  };
  const choice = chooseEngine(context, engine, { kernel: slot?.kernel, shortage });
  return { ...plan, ...choice, ...(microcode !== undefined && { microcode }) };
}

/** A plan that an earlier call has put on the CCU needs no more room. */
function previewPlan({ plans, ccu }: Context, call: Call, { program }: Plan): CcuPreview {
  const { send, recv } = call;
  const counts = send && recv ? 'given' : (send ?? recv)?.counts.join();
  const cached = [false, true].map((inPlace) =>
    plans.peek({ ...call, op: opOf(call), inPlace }, counts),
  );
  return ccu!.preview(program, cached[0]?.loaded ?? cached[1]?.loaded);
}

function completed(context: Context, call: ExplainedCall): Call {
  const { counts, count = 0, dtype = 'fp32', ...given } = call;
  const { operator } = given;
  const rest = { ...given, root: given.root ?? (ROOTED.test(operator) ? 0 : undefined) };
  if (!isVForm(operator)) {
    if (counts !== undefined) refuse('explain: counts is for the V forms. Give count instead.');
    return { ...rest, dtype, count };
  }
  const perRank = counts ?? new Array<number>(context.size).fill(count);
  const blocks = blocksOf(readCounts('explain', 'counts', perRank, context.size));
  return { ...rest, dtype, count: 0, ...layoutsOf(operator, blocks) };
}
