// The dialling end of a channel, written from docs/internals/hccp.md, so that a test chooses every byte.
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { dial } from '../../src/internal.js';
import { CREDENTIALS, type Rank } from './rank.js';

export const KIND = { write: 0, read: 1, fence: 2, notify: 3, reply: 4, refusal: 5 };

export function frame(
  kind: number,
  { dtype = 0, op = 0xff, key = 0, offset = 0n, size = 0n } = {},
): Buffer {
  const header = Buffer.alloc(24);
  header.set([kind, dtype, op]);
  header.writeUInt32LE(key, 4);
  header.writeBigUInt64LE(offset, 8);
  header.writeBigUInt64LE(size, 16);
  return header;
}

/** With its `padding`, in units of 64 bytes. */
export function envelope(call: number, check: number, size: number, padding = 0): Buffer {
  const head = Uint32Array.of(call, check, size, padding << 24);
  return Buffer.concat([Buffer.from(head.buffer), Buffer.alloc(64 * padding, 0xee)]);
}

/** A stream's bytes as if its first message had no padding. */
export function unpadded(stream: Buffer): Buffer {
  return Buffer.concat([
    stream.subarray(0, 15),
    Buffer.of(0),
    stream.subarray(16 + 64 * stream[15]),
  ]);
}

/** Becomes `peer` of a rank with one-sided channels. The sockets are paused. */
export async function rawPeer(
  rank: Rank,
  peer: number,
): Promise<{ messages: Socket; access: Socket }> {
  const open = async (index: number): Promise<Socket> => {
    const connection = await dial(rank.routes[0], CREDENTIALS);
    connection.send({
      type: 'channel',
      name: `${peer}`,
      index,
      count: 2,
      streams: 2,
      transports: ['tcp'],
    });
    await connection.next();
    return connection.unwrap().socket.pause();
  };
  const [messages, access] = await Promise.all([open(0), open(1)]);
  await rank.ask('accepted', peer);
  return { messages, access };
}

/** The next `size` bytes of a paused socket. */
export async function take(socket: Socket, size: number): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (let left = size; left > 0;) {
    const piece = socket.read(Math.min(left, socket.readableLength)) as Buffer | null;
    if (piece) pieces.push(piece);
    else await once(socket, 'readable');
    left -= piece?.length ?? 0;
  }
  return Buffer.concat(pieces);
}
