import { bytesOf, HcclError, type Program, type Stage, type TypedArray } from '@hcomm/plugin-api';
import type { Addon } from '../../common/addon.js';
import type { ChannelHandle } from '../../common/channel-handle.js';
import { withCopies } from '../arrays.js';
import {
  FailedLaunch,
  type Fault,
  Launch,
  type LoadedProgram,
  type Stay,
  type Thread,
} from '../comm-engine.js';
import { invalidProgram } from '../program-rules.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import type { Driver } from './driver.js';
import { encodeProgram } from './encode.js';

const DONE = 0;
const FAILED = 2;
const FAULTS = ['aborted', 'closed', 'mismatch', 'refused', 'shortArray', 'noMemory'] as const;

/** What a closed Thread loads. Its handle may be another Thread's by now. */
const ABORTED: LoadedProgram = { launch: () => new FailedLaunch({ kind: 'aborted' }), unload() {} };

type LaunchUse = Pick<ProgramUse, 'bytes' | 'written' | 'signals'>;

export class NativeThread implements Thread {
  readonly id: number;
  /** Launches that the background thread has. While there are any, it owns this Thread. */
  readonly queue: BackgroundLaunch[] = [];
  readonly programs = new Set<NativeProgram>();
  /** Held, because the addon writes to it. */
  trace: ThreadTrace | undefined;
  #closed = false;

  constructor(
    readonly driver: Driver,
    group: number,
    /** Held, because the addon writes to it. */
    readonly progress: Int32Array,
    private readonly portOf: (channel: ChannelHandle) => number,
  ) {
    this.id = driver.addon.createThread(group, progress);
    driver.listeners.set(this.id, (failed) =>
      this.#finishOldest(failed ? this.fault() : undefined),
    );
  }

  load(program: Program, channelOf: (peer: number) => ChannelHandle): LoadedProgram {
    const use = useOf(program);
    if (this.#closed) return ABORTED;
    return new NativeProgram(this, this.#loadCode(program, use, channelOf), use);
  }

  loadSequence(
    stages: readonly Stage[],
    channelOf: (peer: number) => ChannelHandle,
  ): LoadedProgram {
    const { addon, pins } = this.driver;
    const sequence = new SequenceUse(stages);
    if (this.#closed) return ABORTED;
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

  traceTo(trace: ThreadTrace): void {
    this.trace = trace;
    this.driver.addon.traceThread(this.id, trace.words);
  }

  #loadCode(program: Program, use: ProgramUse, channelOf: (peer: number) => ChannelHandle): number {
    const channels = bindChannels(use, this, channelOf);
    const streams: number[] = [];
    const ports: number[] = [];
    for (const [peer, channel] of channels) {
      streams.push(channel.messages as number);
      ports.push(use.accessPeers.has(peer) ? this.portOf(channel) : -1);
    }
    const code = encodeProgram(program, [...channels.keys()]);
    try {
      return this.driver.addon.load(this.id, code, streams, ports);
    } catch (error) {
      throw invalidProgram((error as Error).message);
    }
  }

  fault(): Fault {
    const [kind, peer, call, check, bytes, expectedBytes] = this.driver.addon.faultOf(this.id);
    return { kind: FAULTS[kind - 1], peer, call, check, bytes, expectedBytes };
  }

  close(): void {
    const { driver } = this;
    this.#closed = true;
    for (const program of this.programs) program.unload();
    if (this.queue.length > 0) {
      driver.addon.dropLaunches(this.id);
      driver.deliver(0);
    }
    driver.listeners.delete(this.id);
    driver.addon.releaseThread(this.id);
    while (this.queue.length > 0) this.#finishOldest({ kind: 'aborted' });
  }

  #finishOldest(fault: Fault | undefined): void {
    this.driver.count(-1);
    this.queue.shift()!.finish(fault);
  }
}

class NativeProgram implements LoadedProgram {
  readonly #addon: Addon;
  #loaded = true;

  constructor(
    private readonly thread: NativeThread,
    private readonly id: number,
    private readonly use: LaunchUse,
    private readonly sequence?: SequenceUse,
  ) {
    this.#addon = thread.driver.addon;
    thread.programs.add(this);
  }

  launch(
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    stay?: Stay,
  ): Launch | undefined {
    const { thread, id } = this;
    if (!this.#loaded) return new FailedLaunch({ kind: 'aborted' });
    if (this.sequence?.intact() === false) return new FailedLaunch({ kind: 'shortArray' });
    const inline = stay !== undefined && thread.queue.length === 0 && !this.use.signals;
    if (inline) {
      const outcome = thread.driver.start(id, call, check, input, output, stay);
      if (outcome === DONE) return undefined;
      if (outcome === FAILED) return new FailedLaunch(thread.fault());
    }
    const launch = new BackgroundLaunch(thread, call, this.use, [input, output], this.sequence);
    this.#addon.submit(id, call, check, Number(inline), launch.working);
    thread.queue.push(launch);
    thread.driver.count(1);
    return launch;
  }

  unload(): void {
    if (this.thread.programs.delete(this)) this.#addon.unload(this.id);
    this.#loaded = false;
  }
}

class BackgroundLaunch extends Launch {
  /** What the background thread works on: the caller's arrays, or copies where those can vanish. */
  readonly working: readonly TypedArray[];

  constructor(
    private readonly thread: NativeThread,
    private readonly call: number,
    private readonly use: LaunchUse,
    private readonly arrays: readonly TypedArray[],
    private readonly sequence: SequenceUse | undefined,
  ) {
    super();
    const unsafe = (array: TypedArray): boolean =>
      !thread.driver.pins || (array.buffer as ArrayBuffer).resizable;
    this.working = arrays.some(unsafe) ? withCopies(arrays, unsafe) : arrays;
  }

  copyInputs(): void {
    const { thread, working, use } = this;
    if (this.settled) return;
    const newer = thread.queue.length - 1 - thread.queue.indexOf(this);
    for (const [buffer, array] of working.entries()) {
      const written = working.some((other, i) => other === array && use.written[i]);
      if (written || use.bytes[buffer] === 0 || array !== this.arrays[buffer]) continue;
      // The addon copies, because only it still has the bytes of an array that was transferred.
      if (!thread.driver.addon.copyBuffer(thread.id, newer, buffer)) {
        throw new RangeError('There is no memory for a copy of the input.');
      }
    }
  }

  finish(fault: Fault | undefined): void {
    this.settle(fault ?? this.#handBack());
  }

  #handBack(): Fault | undefined {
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
}
