import type { TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { ChannelHandle } from '../common/channel-handle.js';
import { isKey } from './program-rules.js';

const keysInUse = new WeakMap<ChannelHandle, Set<number>>();

/** `CommEngine.expose`, with the rules that both engines share. `grant` returns its undoing. */
export function exposeOnce(
  channel: ChannelHandle,
  key: number,
  memory: TypedArray,
  grant: () => () => void,
): () => void {
  const keys = keysInUse.get(channel) ?? new Set();
  if (channel.access === undefined) refuse('Memory can be exposed only on a one-sided channel.');
  if (!isKey(key)) refuse(`The key ${key} is not a whole number from 0 to 2147483647.`);
  if (keys.has(key)) refuse(`The key ${key} is in use on this channel. Withdraw it first.`);
  if ((memory.buffer as ArrayBuffer).resizable) {
    refuse('A resizable buffer cannot be exposed. Use a fixed one.');
  }
  let revoke: (() => void) | undefined = grant();
  keysInUse.set(channel, keys.add(key));
  return () => {
    if (!revoke) return;
    keys.delete(key);
    revoke();
    revoke = undefined;
  };
}
