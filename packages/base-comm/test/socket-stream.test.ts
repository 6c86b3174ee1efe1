import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { SocketStream } from '../src/resource/transport/tcp/socket-stream.js';
import { Random } from './support/random.js';

async function socketPair(): Promise<[Socket, Socket]> {
  const server = createServer({ allowHalfOpen: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dialled = connect((server.address() as AddressInfo).port, '127.0.0.1');
  const [accepted] = (await once(server, 'connection')) as [Socket];
  server.close();
  return [dialled, accepted];
}

test.each([0, 5, 400_000, 1_300_001])(
  'a slow reader gets every byte, then the end, after %i bytes that came early',
  async (early) => {
    const random = new Random(early + 1);
    const sent = Buffer.alloc(4_000_003, random.bytes(10_007));
    const [writer, socket] = await socketPair();
    let wake = (): void => {};
    const change = () => new Promise<void>((resolve) => (wake = resolve));
    const stream = new SocketStream([{ socket, early: sent.subarray(0, early) }], () => wake());
    onTestFinished(() => stream.close());
    writer.end(sent.subarray(early));
    // The ring fills up meanwhile.
    await setTimeout(20);

    const sizes = [1, 16, 131_072, 7, 300_000, 65_537];
    for (let at = 0, turn = 0; at < sent.length; turn++) {
      const size = Math.min(sizes[turn % sizes.length], sent.length - at);
      const least = Math.min(size, 24);
      while (stream.peek(least).length === 0) await change();
      const piece = stream.peek(least).subarray(0, size);
      // What arrives before it is consumed must not overwrite this piece.
      await setImmediate();
      expect(piece.length).toBeGreaterThanOrEqual(least);
      expect(Buffer.compare(piece, sent.subarray(at, (at += piece.length)))).toBe(0);
      stream.consume(piece.length);
    }
    while (!stream.ended('incoming')) await change();
    expect(stream.peek(1)).toHaveLength(0);
  },
);
