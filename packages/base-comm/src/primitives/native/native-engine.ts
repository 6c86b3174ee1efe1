import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import type { CommEngine, Thread } from '../comm-engine.js';
import { exposeOnce } from '../exposures.js';
import type { ThreadTrace } from '../trace.js';
import { Driver } from './driver.js';
import { type NativeChannel, NativeThread } from './native-thread.js';

/** AIV and AICPU_TS: one native executor, driven by the caller or by the background thread. */
export class NativeEngine implements CommEngine {
  readonly canBlock = true;
  readonly runsMicrocode = true;
  readonly #driver = Driver.get();
  readonly #group: number;
  readonly #threads = new Set<NativeThread>();
  readonly #ports = new Map<NativeChannel, number>();
  #closed = false;

  constructor(
    private readonly abortFlag: Int32Array,
    oversubscribed: boolean,
  ) {
    this.#group = this.#driver.addon.createGroup(abortFlag, Number(oversubscribed));
  }

  createThread(
    progress: Int32Array = new Int32Array(new SharedArrayBuffer(8)),
    trace?: ThreadTrace,
  ): Thread {
    this.#checkOpen();
    const thread = new NativeThread(this.#driver, this.#group, progress, trace, this.#portOf);
    for (const each of this.#threads) if (each.closed) this.#threads.delete(each);
    this.#threads.add(thread);
    return thread;
  }

  expose(channel: NativeChannel, key: number, memory: TypedArray, lasting = false): () => void {
    if (!this.#driver.pins) {
      const message = 'This runtime cannot pin memory for peers. Use the CPU_TS engine.';
      throw new HcclError('HCCL_E_NOT_SUPPORT', message);
    }
    const { addon } = this.#driver;
    return exposeOnce(channel, key, memory, () => {
      addon.expose(this.#portOf(channel), key, memory, Number(lasting));
      return () => void (this.#closed || addon.revoke(this.#portOf(channel), key));
    });
  }

  forget(channel: NativeChannel): void {
    const port = this.#ports.get(channel);
    if (port !== undefined && !this.#closed) this.#driver.addon.closePort(port);
    this.#ports.delete(channel);
  }

  wait(milliseconds: number): void {
    this.#driver.deliver(Math.ceil(milliseconds));
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    Atomics.store(this.abortFlag, 0, 1);
    const { addon } = this.#driver;
    for (const port of this.#ports.values()) addon.closePort(port);
    for (const thread of this.#threads) thread.close();
    addon.releaseGroup(this.#group);
  }

  /** A channel's one-sided stream is served from its first use here. */
  readonly #portOf = (channel: NativeChannel): number => {
    this.#checkOpen();
    const port = this.#ports.get(channel) ?? this.#driver.addon.openPort(channel.access!.id);
    this.#ports.set(channel, port);
    return port;
  };

  #checkOpen(): void {
    if (this.#closed) throw new HcclError('HCCL_E_UNAVAIL', 'The engine is closed.');
  }
}
