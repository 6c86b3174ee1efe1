import { HcclError, type Program, type Stage, type TypedArray } from '@hcomm/plugin-api';
import { Fifo } from '../../common/fifo.js';
import { Poller } from '../../common/poller.js';
import { NO_BYTES } from '../../common/stream.js';
import { Region } from '../../common/wasm-memory.js';
import {
  type CommEngine,
  FailedLaunch,
  type Fault,
  type InlineBudget,
  type LoadedProgram,
  type Thread,
} from '../comm-engine.js';
import { exposeOnce } from '../exposures.js';
import { bindChannels, type ProgramUse, useOf } from '../program-use.js';
import { SequenceUse } from '../sequence.js';
import type { ThreadTrace } from '../trace.js';
import { AccessPort } from './access-port.js';
import { Binding, type CpuChannel } from './binding.js';
import { Faulted, Notifies } from './resumable.js';
import { Run, type RunHost } from './run.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** CPU_TS: the same programs and messages in TypeScript. The event loop drives it, or `wait` does. */
export class CpuEngine implements CommEngine {
  /** Its sockets move only on the event loop. */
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
  /** Missing if all its channels are sockets. */
  readonly poller: Poller | undefined;
  #woken = false;
  #scheduled = false;
  #closed = false;

  constructor(betweenThreads: boolean, oversubscribed: boolean) {
    if (!betweenThreads) return;
    this.poller = Poller.get();
    this.poller.oversubscribed = oversubscribed;
  }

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
    if (!this.#poll() && milliseconds > 0) Poller.get().block(milliseconds);
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#keepAlive);
    this.poller?.remove(this.#poll);
    for (const thread of this.threads) thread.close();
    for (const port of this.#ports.values()) port.end('closed');
  }

  /** Something that waited may be able to go on. It does so once the caller's stack has unwound. */
  readonly wake = (): void => {
    this.#woken = true;
    if (this.#scheduled) return;
    this.#scheduled = true;
    void Promise.resolve().then(() => {
      this.#scheduled = false;
      this.#advance();
    });
  };

  setBusy(thread: CpuThread, busy: boolean): void {
    if (busy) this.#busy.add(thread);
    else this.#busy.delete(thread);
    if (busy && thread.holdsProcess) this.#holding.add(thread);
    else this.#holding.delete(thread);
    if (this.#holding.size > 0) this.#keepAlive.ref();
    else this.#keepAlive.unref();
    this.#pollIfNeeded();
  }

  portOf(channel: CpuChannel): AccessPort {
    const port = this.#ports.get(channel) ?? new AccessPort(channel.access!, this.wake);
    this.#ports.set(channel, port);
    this.#pollIfNeeded();
    return port;
  }

  #pollIfNeeded(): void {
    if (!this.#closed && this.#busy.size + this.#ports.size > 0) this.poller?.add(this.#poll);
    else this.poller?.remove(this.#poll);
  }

  readonly #poll = (): boolean => {
    this.#woken = true;
    return this.#advance();
  };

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

class CpuThread implements Thread, RunHost {
  holdsProcess = true;
  readonly #queue = new Fifo<Run>();
  #fault: Fault | undefined;
  #scratch = new Region(NO_BYTES);

  constructor(
    private readonly engine: CpuEngine,
    readonly progress: Int32Array | undefined,
    readonly trace: ThreadTrace | undefined,
  ) {}

  unref(): void {
    this.holdsProcess = false;
  }

  load(program: Program, channelOf: (peer: number) => CpuChannel): LoadedProgram {
    const binding = this.#bind(program, useOf(program), channelOf);
    return whileLoaded((call, check, input, output, budget) =>
      this.#enqueue(new Run(binding, this, call, check, [input, output]), budget),
    );
  }

  loadSequence(stages: readonly Stage[], channelOf: (peer: number) => CpuChannel): LoadedProgram {
    const uses = new SequenceUse(stages).stages;
    const bindings = stages.map(({ program }, i) => this.#bind(program, uses[i], channelOf));
    // A fault also fails the later runs, so the last one speaks for all.
    return whileLoaded((call, check, _input, _output, budget) =>
      stages
        .map(({ buffers }, i) =>
          this.#enqueue(new Run(bindings[i], this, call, check, buffers), budget),
        )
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

  scratchOf(size: number): Region {
    if (this.#scratch.size < size) this.#scratch = new Region(new Uint8Array(size));
    return this.#scratch;
  }

  /** True if the run has succeeded. */
  #resume(run: Run): boolean {
    try {
      const done = run.advance();
      if (this.progress) this.progress[0] = run.awaited;
      return done;
    } catch (error) {
      if (!(error instanceof Faulted || error instanceof RangeError)) throw error;
      run.abort();
      this.#fail(error instanceof Faulted ? error.fault : { kind: 'noMemory' });
      return false;
    }
  }

  /** Sits out a short wait for another thread. True if the run has succeeded. */
  #spin(run: Run, budget: InlineBudget | undefined): boolean {
    const { use, channels } = run.binding;
    if (!budget || use.signals || !channels.get(run.awaited)?.messages.stream.polled) return false;
    const ended = (): boolean => this.#resume(run) || this.#fault !== undefined;
    return (
      this.engine.poller!.spin(ended, budget.stalledMicros, budget.totalMicros) && !this.#fault
    );
  }

  #fail(fault: Fault): void {
    this.#fault ??= fault;
    const runs = this.#queue.drain();
    this.engine.setBusy(this, false);
    runs[0]?.abort();
    for (const run of runs) run.settle(this.#fault);
  }

  #bind(program: Program, use: ProgramUse, channelOf: (peer: number) => CpuChannel): Binding {
    const { engine } = this;
    const channels = bindChannels(use, this, channelOf);
    for (const { messages } of channels.values()) messages.onReady = engine.wake;
    const ports = new Map(
      [...use.accessPeers].map((peer) => [peer, engine.portOf(channels.get(peer)!)]),
    );
    return new Binding(program, use, channels, ports, engine.notifies);
  }

  #enqueue(run: Run, budget: InlineBudget | undefined): Run | undefined {
    const first = !this.#fault && this.#queue.length === 0;
    if (first && (this.#resume(run) || this.#spin(run, budget))) return undefined;
    if (this.#fault) {
      run.settle(this.#fault);
    } else {
      this.#queue.push(run);
      this.engine.setBusy(this, true);
    }
    return run;
  }
}
