import { HcclError, type Program, type Stage, type TypedArray } from '@hcomm/plugin-api';
import { Fifo } from '../../common/fifo.js';
import { NO_BYTES, type Stream } from '../../common/stream.js';
import {
  type CommEngine,
  FailedLaunch,
  type Fault,
  type LoadedProgram,
  type Thread,
} from '../comm-engine.js';
import { exposeOnce } from '../exposures.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import { AccessPort } from './access-port.js';
import { Faulted, NO_PEER, Notifies } from './resumable.js';
import { type Binding, type CpuChannel, Run } from './run.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** CPU_TS: the same programs and messages in TypeScript. The event loop drives it, or `wait` does. */
export class CpuEngine implements CommEngine {
  /** Its one transport moves only on the event loop. */
  readonly canBlock = false;
  readonly runsMicrocode = false;
  readonly notifies = new Notifies(() => this.wake());
  readonly threads = new Set<CpuThread>();
  /** Those that have launches. */
  readonly #busy = new Set<CpuThread>();
  readonly #ports = new Map<CpuChannel, AccessPort>();
  // Sockets keep no process alive, so that an idle one can exit. This does, while there is work.
  readonly #keepAlive = setInterval(() => undefined, LONGEST_TIMER_MS).unref();
  /** Those of them that keep the process alive. */
  readonly #holding = new Set<CpuThread>();
  #woken = false;
  #closed = false;

  createThread(progress?: Int32Array, trace?: ThreadTrace): Thread {
    this.#checkOpen();
    const thread = new CpuThread(this, progress, trace);
    this.threads.add(thread);
    return thread;
  }

  expose(channel: CpuChannel, key: number, memory: TypedArray): () => void {
    this.#checkOpen();
    return exposeOnce(channel, key, memory, () => {
      const port = this.portOf(channel);
      port.expose(key, memory);
      return () => port.revoke(key);
    });
  }

  forget(channel: CpuChannel): void {
    this.#ports.get(channel)?.end('closed');
    this.#ports.delete(channel);
  }

  wait(milliseconds: number): void {
    this.#woken = true;
    if (this.#advance() || milliseconds === 0 || this.#busy.size === 0) return;
    const stream = [...this.#busy]
      .map((thread) => thread.awaited)
      .find((each) => each?.wait !== undefined);
    if (!stream) {
      throw new HcclError(
        'HCCL_E_NOT_SUPPORT',
        'These channels move only on the event loop, so the thread cannot block.',
      );
    }
    stream.wait!(milliseconds);
    this.wait(0);
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#keepAlive);
    for (const thread of this.threads) thread.close();
    for (const port of this.#ports.values()) port.end('closed');
  }

  /** Something that waited may be able to go on. It does so once the caller's stack has unwound. */
  readonly wake = (): void => {
    if (this.#woken) return;
    this.#woken = true;
    void Promise.resolve().then(this.#advance);
  };

  setBusy(thread: CpuThread, busy: boolean): void {
    if (busy) this.#busy.add(thread);
    else this.#busy.delete(thread);
    if (busy && thread.holdsProcess) this.#holding.add(thread);
    else this.#holding.delete(thread);
    if (this.#holding.size > 0) this.#keepAlive.ref();
    else this.#keepAlive.unref();
  }

  portOf(channel: CpuChannel): AccessPort {
    const port = this.#ports.get(channel) ?? new AccessPort(channel.access!, this.wake);
    this.#ports.set(channel, port);
    return port;
  }

  /** Advances everything until all of it would wait. True if a launch has settled. */
  readonly #advance = (): boolean => {
    let settled = false;
    while (this.#woken) {
      this.#woken = false;
      for (const port of this.#ports.values()) port.advance();
      for (const thread of this.#busy) settled = thread.advance() || settled;
    }
    return settled;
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
  holdsProcess = true;
  readonly #queue = new Fifo<Run>();
  #awaitedPeer = NO_PEER;
  #fault: Fault | undefined;
  #scratch = NO_BYTES;

  constructor(
    private readonly engine: CpuEngine,
    private readonly progress: Int32Array | undefined,
    private readonly trace: ThreadTrace | undefined,
  ) {}

  /** A stream to the peer that it waits for. */
  get awaited(): Stream | undefined {
    return this.#queue.at(0)?.binding.channels.get(this.#awaitedPeer)?.messages.stream;
  }

  unref(): void {
    this.holdsProcess = false;
  }

  load(program: Program, channelOf: (peer: number) => CpuChannel): LoadedProgram {
    const binding = this.#bind(program, useOf(program), channelOf);
    return whileLoaded((call, check, input, output) =>
      this.#enqueue(new Run(binding, call, check, [input, output])),
    );
  }

  loadSequence(stages: readonly Stage[], channelOf: (peer: number) => CpuChannel): LoadedProgram {
    const uses = new SequenceUse(stages).stages;
    const bindings = stages.map(({ program }, i) => this.#bind(program, uses[i], channelOf));
    // A fault also fails the later runs, so the last one speaks for all.
    return whileLoaded((call, check) =>
      stages
        .map(({ buffers }, i) => this.#enqueue(new Run(bindings[i], call, check, buffers)))
        .at(-1),
    );
  }

  /** Runs launches until one would wait. True if any has settled. */
  advance(): boolean {
    const oldest = this.#queue.at(0);
    for (let run = oldest; run && this.#resume(run); run = this.#queue.at(0)) {
      this.#queue.shift();
      if (this.#queue.length === 0) this.engine.setBusy(this, false);
      run.settle(undefined);
    }
    return oldest?.settled ?? false;
  }

  close(): void {
    this.engine.threads.delete(this);
    this.#fail({ kind: 'aborted' });
  }

  /** True if the run has succeeded. */
  #resume(run: Run): boolean {
    try {
      const step = run.work.next();
      this.#awaitedPeer = step.done ? NO_PEER : step.value;
      if (this.progress) this.progress[0] = this.#awaitedPeer;
      return step.done === true;
    } catch (error) {
      if (!(error instanceof Faulted || error instanceof RangeError)) throw error;
      this.#fail(error instanceof Faulted ? error.fault : { kind: 'noMemory' });
      return false;
    }
  }

  #fail(fault: Fault): void {
    this.#fault ??= fault;
    const runs = this.#queue.drain();
    this.engine.setBusy(this, false);
    runs[0]?.work.return();
    for (const run of runs) run.settle(this.#fault);
  }

  #bind(program: Program, use: ProgramUse, channelOf: (peer: number) => CpuChannel): Binding {
    const { engine, progress, trace } = this;
    const channels = bindChannels(use, this, channelOf);
    for (const { messages } of channels.values()) messages.onReady = engine.wake;
    const ports = new Map(
      [...use.accessPeers].map((peer) => [peer, engine.portOf(channels.get(peer)!)]),
    );
    const { notifies } = engine;
    return { program, use, channels, ports, notifies, progress, trace, scratchOf: this.#scratchOf };
  }

  #enqueue(run: Run): Run | undefined {
    if (!this.#fault && this.#queue.length === 0 && this.#resume(run)) return undefined;
    if (this.#fault) {
      run.settle(this.#fault);
    } else {
      this.#queue.push(run);
      this.engine.setBusy(this, true);
    }
    return run;
  }

  readonly #scratchOf = (size: number): Uint8Array => {
    if (this.#scratch.length < size) this.#scratch = new Uint8Array(size);
    return this.#scratch;
  };
}
