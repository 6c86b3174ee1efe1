import { type Executable, signatureOf, type TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { NO_ELEMENTS } from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';
import { Prepared } from '../op-common/entry/prepared.js';
import type { Compiled } from './compile.js';
import type { Graph, GraphStats, ReplayOptions } from './graph.js';

/** A loaded graph holds its arrays, so one that was dropped must not stay loaded. */
const dropped = new FinalizationRegistry<Executable>((executable) => executable.release());

export class LoadedGraph<Result> implements Graph<Result> {
  static readonly #entry: Entry<LoadedGraph<unknown>, CallOptions> = {
    name: 'replay',
    options: optionNames(),
    start: (context, graph, options) => graph.#start(context, options),
    arrays: (graph) => graph.#arrays,
  };

  readonly result: Result;
  readonly stats: GraphStats;
  readonly #comm: Communicator;
  #prepared: Prepared | undefined;
  #arrays: readonly TypedArray[];

  constructor(
    comm: Communicator,
    context: Context,
    call: number,
    { stages, stats }: Compiled,
    result: Result,
  ) {
    this.result = result;
    this.stats = Object.freeze(stats);
    this.#comm = comm;
    this.#arrays = [...new Set(stages.flatMap(({ buffers }) => buffers))].filter(
      ({ length }) => length > 0,
    );
    const signature = signatureOf({ operator: 'replay', graph: `that of call ${call}` });
    const executable = context.launcher.loadSequence(stages);
    this.#prepared = new Prepared(signature, () => executable);
    dropped.register(this, executable, this);
  }

  replay(options?: ReplayOptions): Promise<Result> {
    return invoke(LoadedGraph.#entry, this.#comm, this, options);
  }

  replaySync(options?: ReplayOptions): Result {
    return invokeSync(LoadedGraph.#entry, this.#comm, this, options);
  }

  release(): void {
    dropped.unregister(this);
    this.#prepared?.executable.release();
    this.#prepared = undefined;
    this.#arrays = [];
  }

  [Symbol.dispose](): void {
    this.release();
  }

  #start({ runner }: Context, options: CallOptions): unknown {
    if (!this.#prepared) refuse('replay: this graph was released. Record it again.');
    if (options.algo !== undefined) refuseAlgo('replay');
    const arrays = this.#arrays;
    for (let i = 0; i < arrays.length; i++) if (arrays[i].length === 0) refuseDetached();
    const pending = runner.collective(this.#prepared, NO_ELEMENTS, NO_ELEMENTS, options);
    return outcomeOf(pending, this.result);
  }
}

export function refuseAlgo(call: string): never {
  return refuse(`${call}: a graph has no algorithm. Give algo to the operators that it records.`);
}

function refuseDetached(): never {
  return refuse(
    'replay: an array of this graph is detached: its buffer was transferred, or its WebAssembly ' +
      'memory grew. Record the graph again on the new arrays.',
  );
}
