import type { WaitOptions } from '../control-plane/communicator.js';
import type { Pending } from '../data-plane/launcher.js';

/** Tells the messages of one sender apart. A number never equals a text. */
export type Tag = number | string;

/** What a message carries. */
export interface Payload {
  /** Bytes that nobody changes any more. */
  readonly body: Uint8Array;
  /** Large arrays. They are the plugin's until the send ends, and each arrives in a buffer of its own. */
  readonly attachments: readonly Uint8Array[];
}

/**
 * A communicator's tagged messages, apart from its collectives and transfers. As in a `Launcher`, a
 * method returns `undefined` if its call has already ended. A timeout, a signal and a peer that has
 * left fail only the call, and lose no message.
 */
export interface Messenger {
  /** Messages of one sender arrive in order. A send that fails is never delivered. */
  send(
    to: number,
    tag: Tag,
    payload: Payload,
    options: WaitOptions,
    blocking: boolean,
  ): Pending | undefined;
  /** Calls `deliver` with the message before it ends. Without `from` or `tag`, any matches. */
  receive(
    from: number | undefined,
    tag: Tag | undefined,
    deliver: (from: number, tag: Tag, payload: Payload) => void,
    options: WaitOptions,
    blocking: boolean,
  ): Pending | undefined;
}
