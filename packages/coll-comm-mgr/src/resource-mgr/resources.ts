import {
  type Channel,
  type CommEngine,
  createEngine,
  type Launch,
  type LoadedProgram,
  type Stay,
  type Thread,
} from '@hcomm/base-comm';
import {
  countOf,
  ELEMENT_BYTES,
  type Executable,
  HcclError,
  type Program,
  type TypedArray,
} from '@hcomm/plugin-api';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { Lane } from './channel-broker.js';

/** A program on one of a communicator's Threads. */
export class BoundProgram implements Executable {
  /** What it sends and folds, as a measure of its work. */
  readonly bytes: number;
  #loaded: LoadedProgram | undefined;

  constructor(
    program: Program,
    private readonly load: () => LoadedProgram,
  ) {
    let count = 0;
    for (const step of program.steps) {
      for (const task of step) {
        if (task.kind === 'send') count += countOf(task.source);
        else if (task.kind === 'fold') count += countOf(task.target);
      }
    }
    this.bytes = count * ELEMENT_BYTES[program.dtype];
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
  ) {
    this.engine = createEngine({ ...options, abortFlag: recorder.abortFlag });
  }

  /** All collectives share a Thread. Each peer has one for sends and one for receives. */
  bind(program: Program, lane: Lane, peer = -1): BoundProgram {
    const key = `${lane} ${peer}`;
    const progress = lane === 'collective' ? this.recorder.progress : undefined;
    const thread = this.#threads.get(key) ?? this.engine.createThread(progress);
    this.#threads.set(key, thread);
    return new BoundProgram(program, () => thread.load(program, (to) => this.#channel(lane, to)));
  }

  close(): void {
    this.engine.close();
    for (const channel of this.#channels.values()) channel.close();
  }

  #channel(lane: Lane, peer: number): Channel {
    const key = `${lane} ${peer}`;
    if (!(peer in this.recorder.departed)) {
      throw new HcclError('HCCL_E_PARA', `The program names rank ${peer}, which does not exist.`);
    }
    const channel = this.#channels.get(key) ?? this.openChannel(lane, peer);
    this.#channels.set(key, channel);
    return channel;
  }
}
