import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import type { ChannelHandle } from '../../common/channel-handle.js';
import type { CommEngine, Thread } from '../comm-engine.js';
import { Exposures } from '../exposures.js';
import type { ThreadTrace } from '../trace.js';
import { Driver } from './driver.js';
import { NativeThread } from './native-thread.js';

/** AIV and AICPU_TS: one native executor, driven by the caller or by the background thread. */
export class NativeEngine implements CommEngine {
  readonly #driver = Driver.get();
  readonly #group: number;
  readonly #threads = new Set<NativeThread>();
  readonly #ports = new Map<ChannelHandle, number>();
  readonly #exposures = new Exposures({
    expose: (channel, key, memory) => this.#driver.addon.expose(this.#portOf(channel), key, memory),
    conceal: (channel, key) => {
      if (!this.#closed) this.#driver.addon.conceal(this.#portOf(channel), key);
    },
  });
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
    const thread = new NativeThread(this.#driver, this.#group, progress, this.#portOf);
    if (trace) thread.traceTo(trace);
    for (const each of this.#threads) if (each.closed) this.#threads.delete(each);
    this.#threads.add(thread);
    return thread;
  }

  expose(channel: ChannelHandle, key: number, memory: TypedArray): () => void {
    if (!this.#driver.pins) {
      const message = 'This runtime cannot pin memory for peers. Use the CPU_TS engine.';
      throw new HcclError('HCCL_E_NOT_SUPPORT', message);
    }
    return this.#exposures.add(channel, key, memory);
  }

  forget(channel: ChannelHandle): void {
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
  readonly #portOf = (channel: ChannelHandle): number => {
    this.#checkOpen();
    const port = this.#ports.get(channel) ?? this.#driver.addon.openPort(channel.access as number);
    this.#ports.set(channel, port);
    return port;
  };

  #checkOpen(): void {
    if (this.#closed) throw new HcclError('HCCL_E_UNAVAIL', 'The engine is closed.');
  }
}
