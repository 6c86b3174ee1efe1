import {
  type Channel,
  type CommEngine,
  createEngine,
  type Launch,
  type LoadedProgram,
  type Stay,
  type Thread,
  type ThreadTrace,
} from '@hcomm/base-comm';
import {
  countOf,
  ELEMENT_BYTES,
  type Executable,
  HcclError,
  type Program,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { CommunicatorTrace } from '../trace/index.js';
import type { Lane } from './channel-broker.js';

export function workOf(program: Program): number {
  let count = 0;
  for (const step of program.steps) {
    for (const task of step) {
      if (task.kind === 'send') count += countOf(task.source);
      else if (task.kind === 'fold') count += countOf(task.target);
    }
  }
  return count * ELEMENT_BYTES[program.dtype];
}

/** A program on one of a communicator's Threads. */
export class BoundProgram implements Executable {
  #loaded: LoadedProgram | undefined;

  constructor(
    /** What it sends and folds, as a measure of its work. */
    readonly bytes: number,
    private readonly load: () => LoadedProgram,
    /** Missing for a sequence. */
    readonly program?: Program,
  ) {
    this.#loaded = load();
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    stay: Stay | undefined,
  ): Launch | undefined {
    if (this.#loaded) return this.#loaded.launch(call, check, input, output, stay);
    // It was released while the call waited for its turn.
    const loaded = this.load();
    const launch = loaded.launch(call, check, input, output, stay);
    loaded.unload();
    return launch;
  }

  release(): void {
    this.#loaded?.unload();
    this.#loaded = undefined;
  }
}

/** A communicator's engine, and its Threads and channels, which are made when first needed. */
export class Resources {
  readonly engine: CommEngine;
  readonly #threads = new Map<string, Thread>();
  readonly #channels = new Map<string, Channel>();

  constructor(
    private readonly recorder: FlightRecorder,
    options: { readonly native: boolean; readonly crowded: boolean },
    private readonly openChannel: (lane: Lane, peer: number) => Channel,
    private readonly trace?: CommunicatorTrace,
  ) {
    this.engine = createEngine({ ...options, abortFlag: recorder.abortFlag });
  }

  bind(program: Program, lane: Lane, peer?: number): BoundProgram {
    const thread = this.thread(lane, peer);
    const load = (): LoadedProgram => thread.load(program, (to) => this.channel(lane, to));
    return new BoundProgram(workOf(program), load, program);
  }

  bindSequence(stages: readonly Stage[]): BoundProgram {
    const thread = this.thread('collective');
    const work = stages.reduce((sum, { program }) => sum + workOf(program), 0);
    return new BoundProgram(work, () =>
      thread.loadSequence(stages, (to) => this.channel('collective', to)),
    );
  }

  /**
   * All collectives share a Thread. Each peer has one for sends and one for receives. The further
   * Threads of custom operators are in the one-sided lane, by their number instead of a peer.
   */
  thread(lane: Lane, peer = -1): Thread {
    const key = `${lane} ${peer}`;
    const progress = lane === 'collective' ? this.recorder.progress : undefined;
    const ring = (): ThreadTrace | undefined =>
      lane === 'one-sided'
        ? this.trace?.ringOf(`thread ${peer}`, -1)
        : this.trace?.ringOf(lane, peer);
    const thread = this.#threads.get(key) ?? this.engine.createThread(progress, ring());
    this.#threads.set(key, thread);
    return thread;
  }

  close(): void {
    this.engine.close();
    for (const channel of this.#channels.values()) channel.close();
  }

  channel(lane: Lane, peer: number): Channel {
    const key = `${lane} ${peer}`;
    if (!(peer in this.recorder.departed)) {
      throw new HcclError('HCCL_E_PARA', `The program names rank ${peer}, which does not exist.`);
    }
    const channel = this.#channels.get(key) ?? this.openChannel(lane, peer);
    this.#channels.set(key, channel);
    return channel;
  }
}
