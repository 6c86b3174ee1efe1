import {
  type Channel,
  type CommEngine,
  createEngine,
  type EngineOptions,
  type Launch,
  type LoadedProgram,
  type InlineBudget,
  type Thread,
  type ThreadTrace,
} from '@hcomm/base-comm/internal';
import {
  countOf,
  ELEMENT_BYTES,
  type Executable,
  type Program,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse, stretchProgram } from '@hcomm/plugin-api/internal';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { CommunicatorTrace } from '../trace/communicator-trace.js';
import type { Lane } from './channel-broker.js';

export function workOf(program: Program): number {
  let bytes = 0;
  for (const step of program.steps) {
    for (const task of step) {
      if (task.kind !== 'send' && task.kind !== 'fold') continue;
      const count = countOf(task.kind === 'send' ? task.source : task.target);
      bytes += count * ELEMENT_BYTES[task.wire ?? program.dtype];
    }
  }
  return bytes;
}

/** What every executable of a communicator is. */
export interface Runnable extends Pick<LoadedProgram, 'launch'> {
  /** What it sends and reduces, as a measure of its work. */
  readonly bytes: number;
}

export interface Source {
  readonly code: Program | readonly Stage[];
  readonly lane: Lane;
  readonly peer?: number;
}

/** Few programs are ever asked for their code. */
class StretchedSource implements Source {
  readonly lane = 'collective';

  constructor(
    private readonly model: Program,
    private readonly ends: readonly number[],
  ) {}

  get code(): Program {
    return stretchProgram(this.model, this.ends);
  }
}

/** A program or sequence on a communicator's Threads. */
export class BoundProgram implements Executable, Runnable {
  /** What the CCU made of `source`, once a call has asked for that engine. */
  microcode: (Runnable & LoadedProgram) | undefined;

  constructor(
    readonly bytes: number,
    private readonly load: () => LoadedProgram,
    /** Without it, it cannot run on the CCU. */
    public source?: Source,
    public loaded: LoadedProgram | undefined = load(),
  ) {}

  /** As the plugin's `loadStretched`. */
  stretch(ends: readonly number[]): BoundProgram | undefined {
    const { source, load } = this;
    const loaded = source?.lane === 'collective' && this.loaded?.stretch?.(ends);
    if (!loaded) return undefined;
    const reload = (): LoadedProgram => {
      const model = load();
      const stretched = model.stretch?.(ends);
      // Only a closed Thread's program cannot stretch, and that fails every launch.
      if (stretched) model.unload();
      return stretched ?? model;
    };
    const bytes = (this.bytes / ends.length) * ends.at(-1)!;
    return new BoundProgram(
      bytes,
      reload,
      new StretchedSource(source.code as Program, ends),
      loaded,
    );
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget: InlineBudget | undefined,
  ): Launch | undefined {
    if (this.loaded) return this.loaded.launch(call, check, input, output, budget);
    // It was released while the call waited for its turn.
    const loaded = this.load();
    const launch = loaded.launch(call, check, input, output, budget);
    loaded.unload();
    return launch;
  }

  release(): void {
    this.loaded?.unload();
    this.microcode?.unload();
    this.loaded = this.microcode = this.source = undefined;
  }
}

/** Items by lane and peer. Every new plan looks up each of its peers, so no key is built for that. */
class ByLane<Item> {
  readonly #lanes = new Map<Lane, Map<number, Item>>();

  of(lane: Lane): Map<number, Item> {
    let items = this.#lanes.get(lane);
    if (!items) this.#lanes.set(lane, (items = new Map<number, Item>()));
    return items;
  }

  *values(): Generator<Item> {
    for (const items of this.#lanes.values()) yield* items.values();
  }
}

/** A communicator's engine, and its Threads and channels, which are made when first needed. */
export class Resources {
  readonly engine: CommEngine;
  /** Called when it closes. */
  readonly closing = new Set<() => void>();
  readonly #threads = new ByLane<Thread>();
  readonly #channels = new ByLane<Channel>();

  constructor(
    private readonly recorder: FlightRecorder,
    options: EngineOptions,
    private readonly openChannel: (lane: Lane, peer: number) => Channel,
    private readonly trace?: CommunicatorTrace,
  ) {
    this.engine = createEngine({ ...options, abortFlag: recorder.abortFlag });
  }

  bind(program: Program, lane: Lane, peer?: number): BoundProgram {
    const thread = this.thread(lane, peer);
    const load = (): LoadedProgram => thread.load(program, (to) => this.channel(lane, to));
    return new BoundProgram(workOf(program), load, { code: program, lane, peer });
  }

  bindSequence(stages: readonly Stage[]): BoundProgram {
    const thread = this.thread('collective');
    const work = stages.reduce((sum, { program }) => sum + workOf(program), 0);
    const load = (): LoadedProgram =>
      thread.loadSequence(stages, (to) => this.channel('collective', to));
    return new BoundProgram(work, load, { code: stages, lane: 'collective' });
  }

  /**
   * All collectives share a Thread. Each peer has one for sends and one for receives. The further
   * Threads of custom operators are in the one-sided lane, by their number instead of a peer.
   */
  thread(lane: Lane, peer = -1): Thread {
    const known = this.#threads.of(lane).get(peer);
    if (known) return known;
    const progress = lane === 'collective' ? this.recorder.progress : undefined;
    const ring = (): ThreadTrace | undefined =>
      lane === 'one-sided'
        ? this.trace?.ringOf(`thread ${peer}`, -1)
        : this.trace?.ringOf(lane, peer);
    const traced = lane !== 'inbox' && lane !== 'outbox';
    const thread = this.engine.createThread(progress, traced ? ring() : undefined);
    // It reads ahead of any receive.
    if (lane === 'inbox') thread.unref();
    this.#threads.of(lane).set(peer, thread);
    return thread;
  }

  close(): void {
    for (const end of this.closing) end();
    this.engine.close();
    for (const channel of this.#channels.values()) channel.close();
  }

  channel(lane: Lane, peer: number): Channel {
    const known = this.#channels.of(lane).get(peer);
    if (known) return known;
    if (!(peer in this.recorder.departed)) {
      refuse(`The program names rank ${peer}, which does not exist.`);
    }
    const channel = this.openChannel(lane, peer);
    this.#channels.of(lane).set(peer, channel);
    return channel;
  }
}
