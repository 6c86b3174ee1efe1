import type { Program, TypedArray } from '@hcomm/plugin-api';
import type { Addon } from '../../common/addon.js';
import type { ChannelHandle } from '../../common/channel-handle.js';
import { bytesOf, withCopies } from '../arrays.js';
import { type Fault, Launch, type LoadedProgram, type Stay, type Thread } from '../comm-engine.js';
import { bindChannels, invalidProgram, type ProgramUse, useOf } from '../program-use.js';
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
    return { kind: FAULTS[kind - 1], peer, call, check, bytes, expectedBytes } as Fault;
  }

  close(): void {
    const { driver } = this;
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
      const { stalledMicros, totalMicros } = stay;
      const outcome = this.#addon.start(id, call, check, stalledMicros, totalMicros, input, output);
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

class FailedLaunch extends Launch {
  constructor(fault: Fault) {
    super();
    this.settle(fault);
  }

  copyInputs(): void {}
}

class BackgroundLaunch extends Launch {
  /** What the background thread works on: the caller's arrays, or copies where those can vanish. */
  working: readonly TypedArray[];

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
    const copies = withCopies(working, (a) => !working.some((b, i) => a === b && use.written[i]));
    thread.driver.addon.replaceArrays(thread.id, this.call, copies);
    this.working = copies;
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
