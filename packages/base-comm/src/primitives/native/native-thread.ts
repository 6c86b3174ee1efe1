import {
  ELEMENT_BYTES,
  HcclError,
  type Microcode,
  type Program,
  type Stage,
} from '@hcomm/plugin-api';
import type { ChannelHandle, NativeHandle } from '../../common/channel-handle.js';
import { Fifo } from '../../common/fifo.js';
import type {
  CallLog,
  Fault,
  LoadedMicrocode,
  LoadedProgram,
  ProgramTable,
  Thread,
} from '../comm-engine.js';
import { invalidProgram } from '../program-rules.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import type { BackgroundLaunch } from './background-launch.js';
import type { Driver } from './driver.js';
import { encodeProgram } from './encode.js';
import { encodeMicrocode, useOfMicrocode } from './encode-microcode.js';
import {
  ABORTED,
  type CodeOwner,
  type Held,
  type NativeCode,
  NativeMicrocode,
  NativeProgram,
} from './native-code.js';
import { NativeTable } from './native-table.js';

const FAULTS = ['aborted', 'closed', 'mismatch', 'refused', 'shortArray', 'noMemory'] as const;

export type NativeChannel = ChannelHandle<NativeHandle>;

export class NativeThread implements Thread, CodeOwner {
  readonly id: number;
  readonly queue = new Fifo<BackgroundLaunch>();
  readonly programs = new Map<number, NativeCode>();
  readonly held = new Fifo<Held>();
  /** A Thread that only sends changes no array, so its launches can copy theirs at once. */
  #writes = false;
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
    return new NativeProgram(this, id, { bytes, written, signals }, ELEMENT_BYTES[program.dtype]);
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
    return new NativeProgram(this, ids[0], use, 1, sequence);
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
