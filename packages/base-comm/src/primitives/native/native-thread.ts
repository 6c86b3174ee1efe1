import { bytesOf, type Program, type TypedArray } from '@hcomm/plugin-api';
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
import type { Driver } from './driver.js';
import { encodeProgram } from './encode.js';

const DONE = 0;
const FAILED = 2;
const FAULTS = ['aborted', 'closed', 'mismatch', 'refused', 'shortArray', 'noMemory'] as const;

export class NativeThread implements Thread {
  readonly id: number;
  /** Launches that the background thread has. While there are any, it owns this Thread. */
  readonly queue: BackgroundLaunch[] = [];
  readonly programs = new Set<NativeProgram>();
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
    const channels = bindChannels(use, this, channelOf);
    // Its handle may be another Thread's by now.
    if (this.#closed) return { launch: () => new FailedLaunch({ kind: 'aborted' }), unload() {} };
    const streams: number[] = [];
    const ports: number[] = [];
    for (const [peer, channel] of channels) {
      streams.push(channel.messages as number);
      ports.push(use.accessPeers.has(peer) ? this.portOf(channel) : -1);
    }
    const code = encodeProgram(program, [...channels.keys()]);
    try {
      return new NativeProgram(this, this.driver.addon.load(this.id, code, streams, ports), use);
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
    private readonly use: ProgramUse,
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
    const inline = stay !== undefined && thread.queue.length === 0 && !this.use.signals;
    if (inline) {
      const outcome = thread.driver.start(id, call, check, input, output, stay);
      if (outcome === DONE) return undefined;
      if (outcome === FAILED) return new FailedLaunch(thread.fault());
    }
    const launch = new BackgroundLaunch(thread, call, this.use, [input, output]);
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
    private readonly use: ProgramUse,
    private readonly arrays: readonly TypedArray[],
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
