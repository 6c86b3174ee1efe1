// What ranks say to each other on the channels of messages. A program receives a length that it
// knows, so a frame is a head of fixed size, a tail if that is too short, and then its attachments.
import type { Payload, Tag } from '@hcomm/plugin-api';

export const KIND = {
  /** A whole message, sent on credit. */
  message: 0,
  /** Stands for a message that has no credit, and takes its place in the order. */
  envelope: 1,
  /** The receiver wants the payload of an envelope. */
  request: 2,
  /** That payload: because it was requested, or because there is credit for it now. */
  requested: 3,
  credited: 4,
  /** The sender has given up, and the envelope stands for nothing. */
  withdrawal: 5,
  /** Messages that cost this much have been received. */
  credit: 6,
} as const;

export interface Frame extends Payload {
  readonly kind: number;
  /** Names an envelope, or is the amount of a credit. */
  readonly number: number;
  readonly tag: Tag;
}

const NOTHING: Payload = { body: new Uint8Array(0), attachments: [] };

export function frameOf(
  kind: number,
  number: number,
  tag: Tag = 0,
  { body, attachments } = NOTHING,
): Frame {
  return { kind, number, tag, body, attachments };
}

export const HEAD_BYTES = 256;
/** Up to this, tails are rounded up to a power of two, so that a few programs serve them all. */
const MOST_PADDED_BYTES = 64 * 1024;

/** Byte offsets. After `tag` come the attachments' lengths, a tag that is text, and the body. */
const AT = { kind: 0, isText: 1, attachments: 4, number: 8, length: 16, tag: 24, rest: 32 };

function padded(length: number): number {
  const tail = length - HEAD_BYTES;
  if (tail <= 0) return HEAD_BYTES;
  return (
    HEAD_BYTES +
    (tail > MOST_PADDED_BYTES ? tail : 2 ** Math.ceil(Math.log2(Math.max(tail, HEAD_BYTES))))
  );
}

/** The head and tail of a frame: in `head`, if that is enough. */
export function encode({ kind, number, tag, body, attachments }: Frame, head: Buffer): Buffer {
  const isText = typeof tag === 'string';
  const length = AT.rest + 8 * attachments.length + (isText ? 2 * tag.length : 0) + body.length;
  const bytes = length <= HEAD_BYTES ? head : Buffer.allocUnsafe(padded(length)).fill(0, length);
  bytes.writeUInt32LE(kind | (Number(isText) << 8), AT.kind);
  bytes.writeUInt32LE(attachments.length, AT.attachments);
  bytes.writeDoubleLE(number, AT.number);
  bytes.writeDoubleLE(length, AT.length);
  let at = bytes.writeDoubleLE(isText ? tag.length : tag, AT.tag);
  for (const { length } of attachments) at = bytes.writeDoubleLE(length, at);
  if (isText) at += bytes.write(tag, at, 'utf16le');
  bytes.set(body, at);
  return bytes;
}

/** Yields each array that the next message of the channel must fill, and each frame once it is whole. */
export function* decode(
  allocate: (length: number) => Uint8Array,
): Generator<Uint8Array | Frame, never> {
  const head = Buffer.alloc(HEAD_BYTES);
  for (;;) {
    yield head;
    yield yield* decodeRest(head, allocate);
  }
}

function* decodeRest(
  head: Buffer,
  allocate: (length: number) => Uint8Array,
): Generator<Uint8Array, Frame> {
  const length = head.readDoubleLE(AT.length);
  const bytes = Buffer.allocUnsafe(padded(length));
  bytes.set(head);
  if (length > HEAD_BYTES) yield bytes.subarray(HEAD_BYTES);
  const attachments = [];
  let at = AT.rest;
  for (let left = bytes.readUInt32LE(AT.attachments); left > 0; left--, at += 8) {
    attachments.push(allocate(bytes.readDoubleLE(at)));
    yield attachments.at(-1)!;
  }
  let tag: Tag = bytes.readDoubleLE(AT.tag);
  if (bytes[AT.isText]) tag = bytes.toString('utf16le', at, (at += 2 * tag));
  const body = bytes.subarray(at, length);
  return { kind: bytes[AT.kind], number: bytes.readDoubleLE(AT.number), tag, body, attachments };
}
