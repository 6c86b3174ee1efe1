// What passes between a process in a guest and its stand-in on the host.
import type { Readable } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import type { Command, Environment } from '../process.js';

export type Event = { readonly id: number } & (
  | { type: 'start'; command: Command; env: Environment; cwd: string; ipc: boolean }
  | { type: 'stdin' | 'stdout' | 'stderr'; data: Uint8Array }
  | { type: 'message'; message: object }
  | { type: 'endOfInput' | 'disconnect' | 'ready' }
  | { type: 'kill'; signal: NodeJS.Signals }
  | { type: 'exit'; code: number | null; signal: NodeJS.Signals | null }
);

const LENGTH_BYTES = 4;

export function encode(event: Event): Buffer {
  const body = serialize(event);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(body.length);
  return Buffer.concat([length, body]);
}

export function onEvents(stream: Readable, listener: (event: Event) => void): void {
  let size: number | undefined;
  stream.on('readable', () => {
    for (;;) {
      const bytes = stream.read(size ?? LENGTH_BYTES) as Buffer | null;
      if (!bytes || bytes.length < (size ?? LENGTH_BYTES)) return;
      if (size !== undefined) listener(deserialize(bytes) as Event);
      size = size === undefined ? bytes.readUInt32LE() : undefined;
    }
  });
}
