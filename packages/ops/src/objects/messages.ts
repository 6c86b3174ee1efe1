import { HcclError, type Messenger, type Payload, signatureOf, type Tag } from '@hcomm/plugin-api';
import { expected } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import type { Context } from '../op-common/entry/context.js';
import { Deferred } from '../op-common/entry/deferred.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { deserialize, serialize } from './clone.js';

/** What {@link sendObject} and {@link recvObject} both take. Neither option fails the communicator. */
export interface MessageOptions {
  /** Rejects this call alone if it waits longer. `Infinity` suits an idle server. */
  readonly timeoutMs?: number;
  /** Rejects this call alone if it fires first. */
  readonly signal?: AbortSignal;
}

/** The options of {@link sendObject}. */
export interface SendObjectOptions extends MessageOptions {
  /** The receiver's rank. It may be this one. */
  readonly to: number;
  /** A number, or a text of up to 1,024 characters. 0 by default. */
  readonly tag?: Tag;
}

/** The options of {@link recvObject}. */
export interface RecvObjectOptions extends MessageOptions {
  /** The sender's rank. By default any. */
  readonly from?: number;
  /** The tag that the message must have. By default any. */
  readonly tag?: Tag;
}

/** What {@link recvObject} gives. */
export interface Message<T> {
  /** A copy of what was sent. */
  readonly value: T;
  /** The sender's rank. */
  readonly from: number;
  /** The tag that it was sent with. */
  readonly tag: Tag;
}

const LONGEST_TAG = 1024;

function checkTag(call: string, tag: unknown): void {
  if (tag === undefined) return;
  if (
    typeof tag === 'string'
      ? tag.length <= LONGEST_TAG
      : typeof tag === 'number' && !Number.isNaN(tag)
  )
    return;
  expected(call, 'tag', tag, `a number, or a text of up to ${LONGEST_TAG} characters`);
}

function messengerOf({ handle, runner }: Context, operator: string): Messenger {
  // A graph refuses whatever is more than one program.
  if (runner.mode === 'recording') runner.inPhases(signatureOf({ operator }), [].values(), {});
  if (handle.messenger) return handle.messenger;
  const message = `${operator}: this hcomm plugin has no messages. Use send and recv, or a plugin whose communicators have a messenger.`;
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
}

/** The large arrays of the send that was last started, for `invoke` to fetch. */
let lent: Uint8Array[] = [];

const sendEntry: Entry<unknown, SendObjectOptions> = {
  name: 'sendObject',
  options: new Set(['to', 'tag', 'timeoutMs', 'signal']),
  transfer: true,
  arrays: () => lent.splice(0),
  start(context, value, options) {
    const { name } = this;
    const { tag = 0 } = options;
    const to = context.checkRank(name, 'to', options.to);
    checkTag(name, tag);
    const messenger = messengerOf(context, name);
    context.checkBlocking(to);
    const attachments: Uint8Array[] = [];
    const payload = { body: serialize(value, attachments), attachments };
    const pending = messenger.send(to, tag, payload, options, context.blocking);
    if (pending && !context.blocking) lent = [...attachments];
    return outcomeOf(pending, undefined);
  },
};

const recvEntry: Entry<undefined, RecvObjectOptions> = {
  name: 'recvObject',
  options: new Set(['from', 'tag', 'timeoutMs', 'signal']),
  transfer: true,
  start(context, _nothing, options) {
    const { name } = this;
    const from =
      options.from === undefined ? undefined : context.checkRank(name, 'from', options.from);
    checkTag(name, options.tag);
    const messenger = messengerOf(context, name);
    context.checkBlocking(from);
    let got: [from: number, tag: Tag, payload: Payload];
    const pending = messenger.receive(
      from,
      options.tag,
      (...message) => (got = message),
      options,
      context.blocking,
    );
    const result = (): Message<unknown> => {
      const [from, tag, { body, attachments }] = got;
      return { value: deserialize(body, attachments), from, tag };
    };
    // Also if it has ended, or its promise would overtake those of earlier messages.
    return new Deferred(pending, result);
  },
};

/**
 * Sends a structured-cloneable value of any size to {@link recvObject}. It waits for that receive
 * only if the receiver would otherwise hold more than 1 MiB of this rank's messages. Leave typed
 * arrays of 32 KiB and more alone until it settles. A send that rejects is never delivered.
 *
 * @example
 * ```ts
 * import { recvObject, sendObject } from '@hccl/ops';
 *
 * await sendObject(comm, { pid: process.pid }, { to: 0, tag: 'hello' });
 * if (comm.rank === 0) for (let i = 0; i < comm.size; i++) await recvObject(comm);
 * ```
 */
export function sendObject(
  comm: Communicator,
  value: unknown,
  options: SendObjectOptions,
): Promise<void> {
  return invoke(sendEntry, comm, value, options);
}

/** The blocking form of {@link sendObject}. */
export function sendObjectSync(
  comm: Communicator,
  value: unknown,
  options: SendObjectOptions,
): void {
  return invokeSync(sendEntry, comm, value, options);
}

/**
 * Receives a message of {@link sendObject}. Those of one sender and tag arrive in order, and senders
 * take turns. A receive that is given up loses no message.
 *
 * @example
 * ```ts
 * import { recvObject, sendObject } from '@hccl/ops';
 *
 * await sendObject(comm, 'ping', { to: (comm.rank + 1) % comm.size });
 * const { value, from } = await recvObject<string>(comm, { timeoutMs: 10_000 });
 * ```
 */
export function recvObject<T = unknown>(
  comm: Communicator,
  options?: RecvObjectOptions,
): Promise<Message<T>> {
  return invoke(recvEntry, comm, undefined, options);
}

/** The blocking form of {@link recvObject}. */
export function recvObjectSync<T = unknown>(
  comm: Communicator,
  options?: RecvObjectOptions,
): Message<T> {
  return invokeSync(recvEntry, comm, undefined, options);
}
