import { HcclError, type Program, type Stage, type TypedArray } from '@hcomm/plugin-api';
import type { ChannelHandle } from '../../common/channel-handle.js';
import { Fifo } from '../../common/fifo.js';
import { type SocketStream, StreamEnded } from '../../common/socket-stream.js';
import {
  type CommEngine,
  FailedLaunch,
  type Fault,
  type LoadedProgram,
  type Thread,
} from '../comm-engine.js';
import { Exposures } from '../exposures.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import { AccessPort } from './access-port.js';
import { Notifies } from './notifies.js';
import { type Binding, Run } from './run.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** CPU_TS: the same programs and messages in TypeScript, on the event loop. */
export class CpuEngine implements CommEngine {
  readonly notifies = new Notifies();
  readonly threads = new Set<CpuThread>();
  readonly #ports = new Map<ChannelHandle, AccessPort>();
  // Sockets keep no process alive, so that an idle one can exit. This does, while there is work.
  readonly #keepAlive = setInterval(() => undefined, LONGEST_TIMER_MS).unref();
  readonly #exposures = new Exposures({
    expose: (channel, key, memory) => this.portOf(channel).expose(key, memory),
    conceal: (channel, key) => this.#ports.get(channel)!.conceal(key),
  });
  #inFlight = 0;
  #closed = false;

  createThread(progress?: Int32Array, trace?: ThreadTrace): Thread {
    this.#checkOpen();
    const thread = new CpuThread(this, progress, trace);
    this.threads.add(thread);
    return thread;
  }

  expose(channel: ChannelHandle, key: number, memory: TypedArray): () => void {
    this.#checkOpen();
    return this.#exposures.add(channel, key, memory);
  }

  forget(channel: ChannelHandle): void {
    this.#ports.get(channel)?.end(new StreamEnded());
    this.#ports.delete(channel);
  }

  wait(): never {
    throw new HcclError('HCCL_E_NOT_SUPPORT', 'CPU_TS runs on the event loop and cannot block.');
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#keepAlive);
    for (const thread of this.threads) thread.close();
    this.notifies.end(new StreamEnded());
    for (const port of this.#ports.values()) port.end(new StreamEnded());
  }

  count(change: number): void {
    this.#inFlight += change;
    if (this.#inFlight > 0) this.#keepAlive.ref();
    else this.#keepAlive.unref();
  }

  readonly portOf = (channel: ChannelHandle): AccessPort => {
    const port = this.#ports.get(channel) ?? new AccessPort(channel.access as SocketStream);
    this.#ports.set(channel, port);
    return port;
  };

  #checkOpen(): void {
    if (this.#closed) throw new HcclError('HCCL_E_UNAVAIL', 'The engine is closed.');
  }
}

function whileLoaded(launch: LoadedProgram['launch']): LoadedProgram {
  let loaded = true;
  return {
    launch: (...args) => (loaded ? launch(...args) : new FailedLaunch({ kind: 'aborted' })),
    unload: () => void (loaded = false),
  };
}

class CpuThread implements Thread {
  readonly #queue = new Fifo<Run>();
  #fault: Fault | undefined;
  #scratch = new Uint8Array(0);

  constructor(
    private readonly engine: CpuEngine,
    private readonly progress: Int32Array | undefined,
    private readonly trace: ThreadTrace | undefined,
  ) {}

  load(program: Program, channelOf: (peer: number) => ChannelHandle): LoadedProgram {
    const binding = this.#bind(program, useOf(program), channelOf);
    return whileLoaded((call, check, input, output) =>
      this.#enqueue(new Run(binding, call, check, [input, output])),
    );
  }

  loadSequence(
    stages: readonly Stage[],
    channelOf: (peer: number) => ChannelHandle,
  ): LoadedProgram {
    const uses = new SequenceUse(stages).stages;
    const bindings = stages.map(({ program }, i) => this.#bind(program, uses[i], channelOf));
    // A fault also fails the later runs, so the last one speaks for all.
    return whileLoaded((call, check) =>
      stages
        .map(({ buffers }, i) => this.#enqueue(new Run(bindings[i], call, check, buffers)))
        .at(-1),
    );
  }

  close(): void {
    this.engine.threads.delete(this);
    this.fail({ kind: 'aborted' });
  }

  fail(fault: Fault): void {
    this.#fault ??= fault;
    const runs = this.#queue.drain();
    this.engine.count(-runs.length);
    for (const run of runs) run.settle(this.#fault);
  }

  #bind(program: Program, use: ProgramUse, channelOf: (peer: number) => ChannelHandle): Binding {
    const { portOf, notifies } = this.engine;
    const channels = bindChannels(use, this, channelOf);
    for (const peer of use.accessPeers) portOf(channels.get(peer)!);
    const { progress, trace } = this;
    return {
      program,
      use,
      channels,
      portOf,
      notifies,
      progress,
      trace,
      scratchOf: this.#scratchOf,
    };
  }

  #enqueue(run: Run): Run {
    this.engine.count(1);
    this.#queue.push(run);
    if (this.#fault) this.fail(this.#fault);
    else if (this.#queue.length === 1) void this.#runOldest();
    return run;
  }

  async #runOldest(): Promise<void> {
    const fault = await this.#queue.at(0)!.execute();
    if (fault ?? this.#fault) return this.fail(fault ?? this.#fault!);
    const run = this.#queue.shift()!;
    if (this.#queue.length > 0) void this.#runOldest();
    this.engine.count(-1);
    run.settle(undefined);
  }

  readonly #scratchOf = (size: number): Uint8Array => {
    if (this.#scratch.length < size) this.#scratch = new Uint8Array(size);
    return this.#scratch;
  };
}
