import type { Signature } from '@hcomm/plugin-api';
import { expected, refuse } from '../common/refusal.js';
import type { Communicator } from '../communicator/communicator.js';
import { NO_ELEMENTS } from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import { contextOf, type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';
import { compile } from './compile.js';
import type { Graph, ReplayOptions } from './graph.js';
import { LoadedGraph, refuseAlgo } from './loaded-graph.js';
import {
  checkTransfers,
  firstDifference,
  type Outline,
  outlineOf,
  shareOutlines,
} from './outline.js';
import { Recording } from './recording.js';

/** The options of {@link recordGraph}. */
export interface RecordGraphOptions extends ReplayOptions {
  /** Whether small neighbouring collectives may become one. `true` by default. */
  readonly fuse?: boolean;
}

const name = 'recordGraph';

/** Every rank's outline, and the number of the call that shared them. */
interface Shared {
  readonly outlines: readonly Outline[];
  readonly call: number;
}

const shareEntry: Entry<Recording, RecordGraphOptions & CallOptions> = {
  name,
  options: optionNames('fuse'),
  start(context, recording, options): Shared {
    const { fuse = true, algo } = options;
    if (typeof fuse !== 'boolean') expected(name, 'fuse', fuse, 'true or false');
    if (algo !== undefined) refuseAlgo(name);
    recording.checkUnspoiled();
    const outlines: Outline[] = [];
    const phases = shareOutlines(context, outlineOf(recording.operations, fuse), outlines);
    context.runPhases({ operator: name }, phases, options);
    return { outlines, call: context.handle.calls };
  },
};

/**
 * Every rank makes a barrier under the signature of the operator on which they differ. That fails
 * the communicator with the diagnosis that the operator itself would have got.
 */
const disagreeEntry: Entry<Signature, CallOptions> = {
  name,
  options: optionNames(),
  start(context, signature) {
    const { launcher, blocking } = context;
    const barrier = context.prepare('barrier', 'uint8', 0, undefined, undefined, false, undefined);
    const none = NO_ELEMENTS;
    context.pending = launcher.collective(signature, barrier.executable, none, none, {}, blocking);
  },
};

/** One call of `recordGraph`, in the parts that its two forms share. */
class Recorder {
  readonly #context: Context;
  readonly #callsBefore: number;
  readonly recording: Recording;

  constructor(private readonly comm: Communicator) {
    this.#context = contextOf(name, comm);
    this.#callsBefore = this.#context.handle.calls;
    this.recording = new Recording(this.#context);
  }

  begin<Result>(record: (comm: Communicator) => Result): Result {
    if (typeof record !== 'function') expected(name, 'the second argument', record, 'a function');
    return record(this.recording.standInFor(this.comm));
  }

  end(): void {
    this.recording.end();
    if (this.#context.handle.calls > this.#callsBefore) {
      refuse(
        `${name}: a collective ran during the recording, and replays would leave it out. ` +
          'Call operators on the communicator that the function is given: (comm) => allReduce(comm, data). ' +
          'Launch kernels and other graphs outside it.',
      );
    }
  }

  /** As any refused collective, it takes its number. */
  giveUp(error: unknown): never {
    this.recording.end();
    this.#context.launcher.refuse(error instanceof Error ? error.message : `${name} failed.`);
    throw error;
  }

  finish<Result>({ outlines, call }: Shared, result: Result): Graph<Result> {
    checkTransfers(outlines);
    const compiled = compile(this.#context, this.recording.operations, outlines);
    return new LoadedGraph(this.comm, this.#context, call, compiled, result);
  }
}

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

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
  const recorder = new Recorder(comm);
  let result: Result;
  try {
    // After a plain function the call takes its place at once, like any other.
    const returned = recorder.begin(record);
    result = isPromise(returned) ? await returned : returned;
    recorder.end();
  } catch (error) {
    return recorder.giveUp(error);
  }
  const shared: Shared = await invoke(shareEntry, comm, recorder.recording, options);
  const difference = firstDifference(recorder.recording.operations, shared.outlines);
  if (difference) await invoke(disagreeEntry, comm, difference, undefined);
  return recorder.finish(shared, result);
}

/** The blocking form of {@link recordGraph}. The function must not be async. */
export function recordGraphSync<Result>(
  comm: Communicator,
  record: (comm: Communicator) => Result,
  options?: RecordGraphOptions,
): Graph<Result> {
  contextOf(name, comm).launcher.checkBlocking();
  const recorder = new Recorder(comm);
  let result: Result;
  try {
    result = recorder.begin(record);
    if (isPromise(result)) {
      // Its later calls will be refused, and this error already says why.
      result.then(undefined, () => undefined);
      refuse(`${name}Sync: the function returned a promise. Use Sync operators, or ${name}.`);
    }
    recorder.end();
  } catch (error) {
    return recorder.giveUp(error);
  }
  const shared: Shared = invokeSync(shareEntry, comm, recorder.recording, options);
  const difference = firstDifference(recorder.recording.operations, shared.outlines);
  if (difference) invokeSync(disagreeEntry, comm, difference, undefined);
  return recorder.finish(shared, result);
}
