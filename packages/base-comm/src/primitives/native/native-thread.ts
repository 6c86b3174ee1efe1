import {
  ARGUMENTS,
  bytesOf,
  HcclError,
  type Microcode,
  type Program,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import type { ChannelHandle, NativeHandle } from '../../common/channel-handle.js';
import { Fifo } from '../../common/fifo.js';
import { withCopies } from '../arrays.js';
import {
  type CallLog,
  FailedLaunch,
  type Fault,
  Launch,
  type LoadedMicrocode,
  type LoadedProgram,
  type InlineBudget,
  type ProgramTable,
  type Thread,
} from '../comm-engine.js';
import { invalidProgram } from '../program-rules.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import type { Driver } from './driver.js';
import { encodeProgram } from './encode.js';
import { encodeMicrocode, useOfMicrocode } from './encode-microcode.js';

const DONE = 0;
const FAILED = 2;
/** What the addon's keys have room for. */
const MOST_TABLES = 2 ** 23 - 1;
const FAULTS = ['aborted', 'closed', 'mismatch', 'refused', 'shortArray', 'noMemory'] as const;

/** What a closed Thread loads. Its handle may be another Thread's by now. */
const ABORTED = {
  launch: () => new FailedLaunch({ kind: 'aborted' }),
  unload() {},
} satisfies LoadedProgram;

export type NativeChannel = ChannelHandle<NativeHandle>;

type LaunchUse = Pick<ProgramUse, 'bytes' | 'written' | 'signals'>;

/** A launch that waits for its turn, and what gives it to the background thread. */
interface Held {
  readonly launch: BackgroundLaunch;
  readonly submit: () => void;
}

export class NativeThread implements Thread {
  readonly id: number;
  /** Launches that the background thread has. While there are any, it owns this Thread. */
  readonly queue = new Fifo<BackgroundLaunch>();
  readonly programs = new Map<number, NativeCode>();
  /**
   * Launches that the background thread does not have yet. The first works on copies, which it may
   * make only once the queue has written its results.
   */
  readonly held = new Fifo<Held>();
  /** A Thread that only sends changes no array, so its launches can copy theirs at once. */
  #writes = false;
  /** What each launch adds to the driver's count of those that keep the process alive. */
  weight = 1;
  closed = false;

  constructor(
    readonly driver: Driver,
    group: number,
    /** These two are held, because the addon writes to them. */
    readonly progress: Int32Array,
    readonly trace: ThreadTrace | undefined,
    private readonly portOf: (channel: NativeChannel) => number,
  ) {
    this.id = driver.addon.createThread(group, progress);
    if (trace) driver.addon.traceThread(this.id, trace.words);
    driver.listeners.set(this.id, (failed) =>
      this.#finishOldest(failed ? this.fault() : undefined),
    );
  }

  unref(): void {
    this.weight = 0;
  }

  load(program: Program, channelOf: (peer: number) => NativeChannel): LoadedProgram {
    const use = useOf(program);
    if (this.closed) return ABORTED;
    // A cached program keeps only what its launches need.
    const { bytes, written, signals } = use;
    const id = this.#loadCode(program, use, channelOf);
    return new NativeProgram(this, id, { bytes, written, signals });
  }

  loadSequence(
    stages: readonly Stage[],
    channelOf: (peer: number) => NativeChannel,
  ): LoadedProgram {
    const { addon, pins } = this.driver;
    const sequence = new SequenceUse(stages);
    if (this.closed) return ABORTED;
    if (!pins) {
      const message = 'This runtime cannot pin the arrays of a sequence. Use the CPU_TS engine.';
      throw new HcclError('HCCL_E_NOT_SUPPORT', message);
    }
    const ids: number[] = [];
    try {
      for (const [i, { program }] of stages.entries()) {
        ids.push(this.#loadCode(program, sequence.stages[i], channelOf));
      }
    } catch (error) {
      for (const id of ids) addon.unload(id);
      throw error;
    }
    addon.chain(
      ids,
      stages.map(({ buffers }) => buffers),
    );
    const signals = sequence.stages.some((use) => use.signals);
    const use = { bytes: [0, 0], written: [false, false], signals };
    return new NativeProgram(this, ids[0], use, sequence);
  }

  loadMicrocode(microcode: Microcode, channelOf: (peer: number) => NativeChannel): LoadedMicrocode {
    const use = useOfMicrocode(microcode);
    if (this.closed) return ABORTED;
    const id = this.#bind(use, channelOf, (peers, streams, ports) => {
      const { code, traps } = encodeMicrocode(microcode, peers);
      return this.driver.addon.loadMicrocode(this.id, code, streams, ports, traps);
    });
    return new NativeMicrocode(this, id, use, microcode);
  }

  createTable<Stalled>({ head, calls, described }: CallLog): ProgramTable<Stalled> {
    if (!this.closed) this.driver.addon.logCalls(this.id, head, calls, described);
    return new NativeTable(this);
  }

  #loadCode(program: Program, use: ProgramUse, channelOf: (peer: number) => NativeChannel): number {
    return this.#bind(use, channelOf, (peers, streams, ports) =>
      this.driver.addon.load(this.id, encodeProgram(program, peers), streams, ports),
    );
  }

  #bind(
    use: ProgramUse,
    channelOf: (peer: number) => NativeChannel,
    load: (peers: number[], streams: number[], ports: number[]) => number,
  ): number {
    const channels = bindChannels(use, this, channelOf);
    const streams: number[] = [];
    const ports: number[] = [];
    for (const [peer, channel] of channels) {
      streams.push(channel.messages.id);
      ports.push(use.accessPeers.has(peer) ? this.portOf(channel) : -1);
    }
    try {
      return load([...channels.keys()], streams, ports);
    } catch (error) {
      throw invalidProgram((error as Error).message);
    }
  }

  /** Whether a new launch has to wait here. */
  mustHold({ use, worksOnCopies }: BackgroundLaunch): boolean {
    const waits = this.held.length > 0 || (worksOnCopies && this.#writes && this.queue.length > 0);
    this.#writes ||= use.signals || use.written.includes(true);
    return waits;
  }

  fault(): Fault {
    const [kind, peer, call, check, bytes, expectedBytes] = this.driver.addon.faultOf(this.id);
    if (kind > FAULTS.length)
      return { kind: 'microcode', problem: this.driver.addon.problemOf(this.id) };
    return { kind: FAULTS[kind - 1], peer, call, check, bytes, expectedBytes };
  }

  close(): void {
    const { driver } = this;
    if (this.closed) return;
    this.closed = true;
    for (const program of this.programs.values()) program.unload();
    if (this.queue.length > 0) {
      driver.addon.dropLaunches(this.id);
      driver.deliver(0);
    }
    driver.listeners.delete(this.id);
    driver.addon.releaseThread(this.id);
    while (this.queue.length > 0) this.#finishOldest({ kind: 'aborted' });
    for (const { launch } of this.held.drain()) launch.settle({ kind: 'aborted' });
  }

  #finishOldest(fault: Fault | undefined): void {
    this.driver.count(-this.weight);
    const launch = this.queue.shift()!;
    const outcome = fault ?? launch.copyResultsBack();
    this.#submitHeld();
    launch.settle(outcome);
  }

  #submitHeld(): void {
    const { held } = this;
    while (held.length > 0 && !this.closed) {
      if (held.at(0)!.launch.worksOnCopies && this.queue.length > 0) return;
      held.shift()!.submit();
    }
  }
}

/** An executable of the addon. */
class NativeCode {
  protected loaded = true;
  /** Its launches that the Thread holds. The addon keeps the code alive only for those it has. */
  #held = 0;

  constructor(
    protected readonly thread: NativeThread,
    readonly id: number,
  ) {
    thread.programs.set(id, this);
  }

  unload(): void {
    const { thread } = this;
    this.loaded = false;
    if (this.#held > 0 && !thread.closed) return;
    if (thread.programs.get(this.id) !== this) return;
    thread.programs.delete(this.id);
    thread.driver.addon.unload(this.id);
  }

  protected submit(launch: BackgroundLaunch, call: number, check: number, begun: boolean): Launch {
    if (!this.thread.mustHold(launch)) return this.#submitNow(launch, call, check, begun);
    const submit = (): void => {
      this.#submitNow(launch, call, check, false);
      if (--this.#held === 0 && !this.loaded) this.unload();
    };
    this.#held++;
    this.thread.held.push({ launch, submit });
    return launch;
  }

  #submitNow(launch: BackgroundLaunch, call: number, check: number, begun: boolean): Launch {
    const { queue, driver, weight } = this.thread;
    if (launch.secureArrays()) {
      driver.addon.submit(this.id, call, check, Number(begun), launch.working);
      queue.push(launch);
      driver.count(weight);
    } else {
      if (begun) driver.addon.abandon();
      launch.settle({ kind: 'noMemory' });
    }
    return launch;
  }
}

class NativeProgram extends NativeCode implements LoadedProgram {
  constructor(
    thread: NativeThread,
    id: number,
    private readonly use: LaunchUse,
    private readonly sequence?: SequenceUse,
  ) {
    super(thread, id);
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget?: InlineBudget,
  ): Launch | undefined {
    const { thread, id } = this;
    if (!this.loaded) return new FailedLaunch({ kind: 'aborted' });
    if (this.sequence?.intact() === false) return new FailedLaunch({ kind: 'shortArray' });
    const inline = budget !== undefined && thread.queue.length === 0 && !this.use.signals;
    const outcome = inline
      ? thread.driver.start(id, call, check, input, output, budget)
      : undefined;
    return outcome === DONE ? undefined : this.goOn(outcome, call, check, input, output);
  }

  /** After what the calling thread has made of a launch, if it has begun it. */
  goOn(
    outcome: number | undefined,
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
  ): Launch {
    if (outcome === FAILED) return new FailedLaunch(this.thread.fault());
    const launch = new BackgroundLaunch(this.thread, this.use, [input, output], this.sequence);
    return this.submit(launch, call, check, outcome !== undefined);
  }

  /** Whether the addon can launch it with no help. */
  get standsAlone(): boolean {
    return this.loaded && !this.sequence && !this.use.signals;
  }
}

class NativeTable<Stalled> implements ProgramTable<Stalled> {
  private readonly id: number;
  private readonly start: Driver['addon']['startFromTable'];
  private readonly startInPlace: Driver['addon']['startInPlace'];
  private readonly onStall = new WeakMap<LoadedProgram, (launch: Launch) => Stalled>();

  constructor(private readonly thread: NativeThread) {
    this.id = ++thread.driver.tables;
    ({ startFromTable: this.start, startInPlace: this.startInPlace } = thread.driver.addon);
  }

  add(
    ...[program, hash, input, output, budget, onStall]: Parameters<ProgramTable<Stalled>['add']>
  ): void {
    const usable = program instanceof NativeProgram && program.standsAlone;
    if (!usable || this.onStall.has(program) || this.id > MOST_TABLES) return;
    this.onStall.set(program, onStall);
    this.thread.driver.fill(program.id, 0, hash, budget);
    this.thread.driver.addon.addToTable(this.id, input, output);
  }

  launch(input: TypedArray, output: TypedArray): Stalled | undefined | null {
    const { id, start, startInPlace } = this;
    const outcome = input === output ? startInPlace(id, input) : start(id, input, output);
    return outcome === undefined ? outcome : this.goOn(outcome, input, output);
  }

  private goOn(outcome: number, input: TypedArray, output: TypedArray): Stalled | null {
    if (outcome < 0) return null;
    const [id, call, check] = this.thread.driver.registers;
    const program = this.thread.programs.get(id) as NativeProgram;
    return this.onStall.get(program)!(program.goOn(outcome, call, check, input, output));
  }
}

class NativeMicrocode extends NativeCode implements LoadedMicrocode {
  readonly #arguments: Float64Array;
  readonly #onChip: Uint8Array;

  constructor(
    thread: NativeThread,
    id: number,
    private readonly use: LaunchUse,
    { argumentCount, onChipBytes }: Microcode,
  ) {
    super(thread, id);
    this.#arguments = new Float64Array(argumentCount);
    this.#onChip = new Uint8Array(onChipBytes);
    if (onChipBytes === 0 || thread.driver.pins) return;
    this.unload();
    throw new HcclError('HCCL_E_NOT_SUPPORT', 'This runtime cannot pin on-chip buffers.');
  }

  launch(
    args: readonly number[],
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget?: InlineBudget,
  ): Launch | undefined {
    const { thread, id } = this;
    if (!this.loaded) return new FailedLaunch({ kind: 'aborted' });
    const memory = this.#arguments;
    for (let i = 0; i < memory.length; i++) memory[i] = args[i];
    const arrays = [input, output, memory, this.#onChip];
    const { written, signals } = this.use;
    const inline = budget !== undefined && thread.queue.length === 0 && !signals;
    if (inline) {
      const outcome = thread.driver.startMicrocode(id, call, check, arrays, budget);
      if (outcome === DONE) return undefined;
      if (outcome === FAILED) return new FailedLaunch(thread.fault());
    }
    arrays[ARGUMENTS] = memory.slice();
    // Its addresses are not known yet, so it may use all of an array.
    const use = { bytes: [input.byteLength, output.byteLength, 0, 0], written, signals };
    return this.submit(new BackgroundLaunch(thread, use, arrays), call, check, inline);
  }
}

class BackgroundLaunch extends Launch {
  /** What the background thread works on: the caller's arrays, or copies where those can vanish. */
  working: readonly TypedArray[];
  readonly worksOnCopies: boolean;

  constructor(
    private readonly thread: NativeThread,
    readonly use: LaunchUse,
    private readonly arrays: readonly TypedArray[],
    private readonly sequence?: SequenceUse,
  ) {
    super();
    this.working = arrays;
    this.worksOnCopies = arrays.some((array) => this.#needsCopy(array));
  }

  /** False if there is no room for the copies. */
  secureArrays(): boolean {
    if (!this.worksOnCopies) return true;
    try {
      this.working = withCopies(this.working, (array) => this.#needsCopy(array));
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  copyInputs(): void {
    const { thread, working, use } = this;
    if (this.settled) return;
    const isInput = (array: TypedArray): boolean =>
      !working.some((other, i) => other === array && use.written[i]);
    const position = thread.queue.indexOf(this);
    if (position < 0) return void (this.working = withCopies(working, isInput));
    const newer = thread.queue.length - 1 - position;
    for (const [buffer, array] of working.entries()) {
      // Also if it works on a copy: a launch that began on the caller's thread may have posted the original.
      if (!isInput(array) || use.bytes[buffer] === 0) continue;
      // The addon copies, because only it still has the bytes of an array that was transferred.
      if (!thread.driver.addon.copyBuffer(thread.id, newer, buffer)) {
        throw new RangeError('There is no memory for a copy of the input.');
      }
    }
  }

  /** Moves the results from the copies into the caller's arrays. */
  copyResultsBack(): Fault | undefined {
    if (this.sequence?.intact() === false) return { kind: 'lostArray' };
    for (const [buffer, array] of this.arrays.entries()) {
      if (!this.use.written[buffer]) continue;
      const size = this.use.bytes[buffer];
      if (array.byteLength < size) return { kind: 'lostArray' };
      const working = this.working[buffer];
      if (working !== array) bytesOf(array).set(bytesOf(working).subarray(0, size));
    }
    return undefined;
  }

  #needsCopy({ buffer }: TypedArray): boolean {
    return !this.thread.driver.pins || (buffer as ArrayBuffer).resizable;
  }
}
