import type { SocketStream } from './socket-stream.js';

/** A native stream's handle, or the stream itself where there is no addon. */
export type StreamHandle = number | SocketStream;

/** All that the data plane knows of a channel. It may be used before it is connected. */
export interface ChannelHandle {
  /** Carries sends and receives. */
  readonly messages: StreamHandle;
  /** Carries reads, writes and notifies, if the channel is one-sided. */
  readonly access: StreamHandle | undefined;
}
