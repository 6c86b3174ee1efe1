import { addon } from './addon.js';
import { CONNECTING, ENDED, type Stream } from './stream.js';

/** Who steps through programs: the addon, or the engine CPU_TS. */
export type Executor = 'native' | 'typescript';

/** One stream of a channel. Programs may name it before a transport has attached to it. */
export interface StreamHandle {
  /** Unless a transport has attached, the stream has ended before it began. */
  abandon(): void;
  close(): void;
}

/** All that the data plane knows of a channel. Each executor has its own kind of handle. */
export interface ChannelHandle<Handle extends StreamHandle = StreamHandle> {
  /** Carries sends and receives. */
  readonly messages: Handle;
  /** Carries reads, writes and notifies, if the channel is one-sided. */
  readonly access: Handle | undefined;
}

export class NativeHandle implements StreamHandle {
  id: number;

  /** Handles with the same key are one stream, on whichever thread they were opened. */
  constructor(key: string) {
    this.id = addon().openStream(key);
  }

  abandon(): void {
    addon().attachSockets(this.id, [], []);
  }

  close(): void {
    addon().releaseStream(this.id);
    // The addon gives a released number to the next stream.
    this.id = -1;
  }
}

export class TypeScriptHandle implements StreamHandle {
  stream = CONNECTING;
  /** The engine sets it, and the stream calls it whenever an attempt that failed may succeed. */
  onReady = (): void => {};

  /** Only the first stream is kept. */
  attach(stream: Stream): void {
    if (this.stream !== CONNECTING) return stream.close();
    this.stream = stream;
    this.onReady();
  }

  abandon(): void {
    this.attach(ENDED);
  }

  close(): void {
    this.stream.close();
    this.stream = ENDED;
    this.onReady();
  }
}
