import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { HcclError } from '@hcomm/plugin-api';
import { followClock, newClock, releaseClock } from '../common/clock.js';
import type { Failure } from '../common/failure.js';
import type { Command, Commands, ControlThreadData, GroupEvent, Notice } from './protocol.js';

export interface GroupListener {
  onEvent(event: GroupEvent): void;
  /** The thread is ending without `destroy`, and the control thread has said goodbye. */
  onExit(): void;
}

type Reply<M extends keyof Commands> = Awaited<ReturnType<Commands[M]>>;

interface Request {
  readonly resolve: (value: never) => void;
  readonly reject: (error: HcclError) => void;
}

const GOODBYE_MS = 5000;
/** Copies of this package share the thread, so raise the number with any change to protocol.ts. */
const SHARED = Symbol.for('hcomm.control-client.4');

/** Under Yarn's Plug'n'Play, no package loads without Yarn's own resolver. */
const resolverFlags = (): string[] =>
  process.versions.pnp ? ['--require', createRequire(import.meta.url).resolve('pnpapi')] : [];

/** A thread's line to its control thread. One serves all its communicators. */
export class ControlClient {
  readonly listeners = new Map<number, GroupListener>();
  readonly clock = newClock();
  readonly #requests = new Map<number, Request>();
  readonly #line = new MessageChannel();
  #lastId = 0;
  #broken: Failure | undefined;

  private constructor() {
    const { port1, port2 } = this.#line;
    const workerData: ControlThreadData = {
      port: port2,
      home: process.env.HOME,
      clock: this.clock,
    };
    // It takes none of the application's flags, preloads or variables.
    const worker = new Worker(new URL('./control-thread.cjs', import.meta.url), {
      name: 'hcomm control',
      workerData,
      transferList: [port2],
      execArgv: ['--no-warnings', ...resolverFlags()],
      env: { TMPDIR: tmpdir(), TEMP: tmpdir() },
      trackUnmanagedFds: false,
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    worker.on('error', (error) => this.#break(error)).unref();
    port1.on('message', (notice: Notice) => this.#dispatch(notice)).unref();
    process.on('exit', (code) => this.#sayGoodbye(code));
  }

  static get(): ControlClient {
    const home = globalThis as unknown as Record<symbol, ControlClient | undefined>;
    const client = (home[SHARED] ??= new ControlClient());
    followClock(client.clock);
    return client;
  }

  newId(): number {
    return ++this.#lastId;
  }

  post<M extends keyof Commands>(method: M, ...args: Parameters<Commands[M]>): void {
    this.#send({ method, args });
  }

  /** The process stays alive until the reply has come. */
  call<M extends keyof Commands>(method: M, ...args: Parameters<Commands[M]>): Promise<Reply<M>> {
    return this.callThen(method, args, (reply) => reply);
  }

  /** `then` runs as the reply arrives, also within a Sync call, where no promise would settle. */
  callThen<M extends keyof Commands, Result>(
    method: M,
    args: Parameters<Commands[M]>,
    then: (reply: Reply<M>) => Result | Promise<Result>,
  ): Promise<Result> {
    return new Promise((settle, reject) => {
      const resolve = (reply: Reply<M>): void => settle(new Promise((end) => end(then(reply))));
      const request = this.newId();
      this.#requests.set(request, { resolve, reject });
      this.#line.port1.ref();
      if (this.#broken) this.#dispatch({ request, failure: this.#broken });
      else this.#send({ method, args, request });
    });
  }

  /** Handles what has arrived, without the event loop. */
  drain(): void {
    for (let next; (next = receiveMessageOnPort(this.#line.port1));) {
      this.#dispatch(next.message as Notice);
    }
  }

  #send(command: Command): void {
    this.#line.port1.postMessage(command);
  }

  #dispatch(notice: Notice): void {
    if ('group' in notice) return this.listeners.get(notice.group)?.onEvent(notice.event);
    const { request, value, failure } = notice;
    const waiting = this.#requests.get(request);
    this.#requests.delete(request);
    if (this.#requests.size === 0) this.#line.port1.unref();
    if (!failure) waiting?.resolve(value as never);
    else
      waiting?.reject(new HcclError(failure.code, failure.message, { ranks: failure.worldRanks }));
  }

  #break(error: Error): void {
    const message = `The control thread failed. Please report this: ${error.stack}`;
    const failure = (this.#broken = { code: 'HCCL_E_INTERNAL', message, worldRanks: [] });
    releaseClock(this.clock);
    Reflect.deleteProperty(globalThis, SHARED);
    for (const listener of this.listeners.values()) listener.onEvent({ type: 'failed', failure });
    for (const request of this.#requests.keys()) this.#dispatch({ request, failure });
  }

  /** Without it, peers could not tell a rank that has finished from one that was killed. */
  #sayGoodbye(exitCode: number): void {
    if (this.listeners.size === 0 || this.#broken) return;
    const done = new Int32Array(new SharedArrayBuffer(4));
    this.post('exit', Number(exitCode), done);
    Atomics.wait(done, 0, 0, GOODBYE_MS);
    this.drain();
    for (const listener of this.listeners.values()) listener.onExit();
  }
}
