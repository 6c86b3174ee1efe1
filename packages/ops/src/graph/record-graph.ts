import type { Signature } from '@hcomm/plugin-api';
import { expected, refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { NO_ELEMENTS } from '../op-common/entry/arrays.js';
import { contextOf, contextsOf } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';
import { runPhases, shareBytes } from '../op-common/entry/phases.js';
import { Prepared } from '../op-common/entry/prepared.js';
import { compile } from './compile.js';
import type { Graph, ReplayOptions } from './graph.js';
import { LoadedGraph, refuseAlgo } from './loaded-graph.js';
import { firstDifference, type Outline, outlineOf } from './outline.js';
import { Recording } from './recording.js';

/** The options of {@link recordGraph}. */
export interface RecordGraphOptions extends ReplayOptions {
  /** Whether small neighbouring collectives may become one. `true` by default. */
  readonly fuse?: boolean;
}

const name = 'recordGraph';

/** Gives every rank's outline. */
const shareEntry: Entry<Recording, RecordGraphOptions & CallOptions> = {
  name,
  options: optionNames('fuse'),
  start(context, recording, options) {
    const { fuse = true, algo } = options;
    if (typeof fuse !== 'boolean') expected(name, 'fuse', fuse, 'true or false');
    if (algo !== undefined) refuseAlgo(name);
    if (recording.refusal) throw recording.refusal;
    const own = Buffer.from(JSON.stringify(outlineOf(recording.operations, fuse)));
    const all: Buffer[] = [];
    const result = (): Outline[] => all.map((text) => JSON.parse(String(text)) as Outline);
    const phases = shareBytes(context, own, all);
    return runPhases(context, { fields: { operator: name }, phases, result }, options);
  },
};

/**
 * Every rank makes a barrier under the signature of the operator on which they differ. That fails
 * the communicator with the diagnosis that the operator itself would have got.
 */
const disagreeEntry: Entry<Signature, CallOptions> = {
  name,
  options: optionNames(),
  start({ plans, runner }, signature, options) {
    const { executable } = plans.prepare({ operator: 'barrier', dtype: 'uint8' });
    const call = new Prepared(signature, () => executable);
    return outcomeOf(runner.collective(call, NO_ELEMENTS, NO_ELEMENTS, options), undefined);
  },
};

/**
 * The work of both forms. It yields what the async one must await, and takes back its outcome.
 * `call` is `invoke` or `invokeSync`.
 */
function* steps<Result>(
  comm: Communicator,
  record: (comm: Communicator) => unknown,
  options: RecordGraphOptions | undefined,
  call: typeof invoke | typeof invokeSync,
): Generator<unknown, Graph<Result>> {
  const context = contextOf(name, comm);
  const callsBefore = context.handle.calls;
  const recording = new Recording();
  let result: unknown;
  try {
    if (typeof record !== 'function') expected(name, 'the second argument', record, 'a function');
    result = record(recording.standInFor(comm, context.plans));
    // After a plain function the call takes its place at once, like any other.
    if (isPromise(result)) {
      if (call === invokeSync) refusePromise(result);
      result = yield result;
    }
    if (context.handle.calls > callsBefore) {
      refuse(
        `${name}: a collective ran during the recording, and replays would leave it out. ` +
          'Call operators on the communicator that the function is given: (comm) => allReduce(comm, data). ' +
          'Launch kernels and other graphs outside it.',
      );
    }
  } catch (error) {
    // As any refused collective, it takes its number.
    context.runner.refuse(error instanceof Error ? error.message : `${name} failed.`);
    throw error;
  } finally {
    recording.end();
  }
  const number = context.handle.calls + 1;
  const outlines = (yield call(shareEntry, comm, recording, options)) as Outline[];
  const difference = firstDifference(recording.operations, outlines);
  if (difference) yield call(disagreeEntry, comm, difference, undefined);
  const compiled = compile(context, recording.operations, outlines);
  return new LoadedGraph(comm, context, number, compiled, result as Result);
}

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

function refusePromise(promise: PromiseLike<unknown>): never {
  // Its later calls will be refused, and this error already says why.
  promise.then(undefined, () => undefined);
  return refuse(`${name}Sync: the function returned a promise. Use Sync operators, or ${name}.`);
}

/**
 * Collective. Calls `record` with a communicator on which operators are noted instead of run,
 * checks that all ranks recorded the same, and plans them as one launch.
 *
 * @example
 * ```ts
 * const gradients = [new Float32Array(64), new Float32Array(16)];
 * const graph = await recordGraph(comm, async (comm) => {
 *   for (const layer of gradients) await allReduce(comm, layer);
 * });
 * await graph.replay();
 * ```
 */
export async function recordGraph<Result>(
  comm: Communicator,
  record: (comm: Communicator) => Result | PromiseLike<Result>,
  options?: RecordGraphOptions,
): Promise<Graph<Result>> {
  const work = steps<Result>(comm, record, options, invoke);
  let step = work.next();
  while (!step.done) {
    step = await Promise.resolve(step.value).then(work.next.bind(work), work.throw.bind(work));
  }
  return step.value;
}

/** The blocking form of {@link recordGraph}. The function must not be async. */
export function recordGraphSync<Result>(
  comm: Communicator,
  record: (comm: Communicator) => Result,
  options?: RecordGraphOptions,
): Graph<Result> {
  contextsOf(name, comm).sync.checkBlocking();
  const work = steps<Result>(comm, record, options, invokeSync);
  let step = work.next();
  while (!step.done) step = work.next(step.value);
  return step.value;
}
