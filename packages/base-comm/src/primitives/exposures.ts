import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import type { ChannelHandle } from '../common/channel-handle.js';
import { isKey } from './program-rules.js';

/** What an engine does to show memory to a peer, and to hide it again. */
export interface Exposer {
  expose(channel: ChannelHandle, key: number, memory: TypedArray): void;
  conceal(channel: ChannelHandle, key: number): void;
}

/** The keys that one engine has in use, and the rules that both engines share. */
export class Exposures {
  readonly #keys = new WeakMap<ChannelHandle, Set<number>>();

  constructor(private readonly exposer: Exposer) {}

  add(channel: ChannelHandle, key: number, memory: TypedArray): () => void {
    const keys = this.#keys.get(channel) ?? new Set();
    const refuse = (message: string): never => {
      throw new HcclError('HCCL_E_PARA', message);
    };
    if (channel.access === undefined) refuse('Memory can be exposed only on a one-sided channel.');
    if (!isKey(key)) refuse(`The key ${key} is not a whole number from 0 to 2147483647.`);
    if (keys.has(key)) refuse(`The key ${key} is in use on this channel. Withdraw it first.`);
    if ((memory.buffer as ArrayBuffer).resizable) {
      refuse('A resizable buffer cannot be exposed. Use a fixed one.');
    }
    this.exposer.expose(channel, key, memory);
    this.#keys.set(channel, keys.add(key));
    let exposed = true;
    return () => {
      if (!exposed) return;
      exposed = false;
      keys.delete(key);
      this.exposer.conceal(channel, key);
    };
  }
}
