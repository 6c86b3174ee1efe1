/** Who is at the two ends of a stream: a handle from `holdProcess` or -1, and the ends' ids. */
export type Ends = readonly [peerProcess: number, ownId: number, peerId: number];

/** The part of the addon that makes channels. */
export interface ChannelAddon {
  // These return -1 on failure.
  /** A descriptor for the memory of a shared-memory stream. */
  createRings(ringBytes: number): number;
  createMemory(bytes: number): number;
  mapMemory(fd: number): number;
  openMailbox(name: string): number;
  takeDescriptor(mailbox: number): number;
  postDescriptor(mailboxName: string, fd: number): number;
  postId(mailboxName: string, id: number): number;
  /** The pid that the kernel gives for the next datagram, if that has `id` and is this user's. */
  takeSender(mailbox: number, id: number): number;
  /** A handle for the process that has this number now. */
  holdProcess(pid: number): number;
  releaseProcess(process: number): void;
  /** For descriptors from the addon: in a Worker, `fs.close` warns about them. */
  readonly closeDescriptor: (fd: number) => void;
  closeMailbox(mailbox: number): void;
  releaseMemory(memory: number): void;
  /** 1 if `fd` is shared memory that starts with this text, now or already. */
  writeMark(fd: number, mark: string): number;
  hasMark(fd: number, mark: string): number;

  /** A part of the memory that all who map it know by the number `memory`. */
  mapBuffer(fd: number, memory: number, offset: number, bytes: number): ArrayBuffer | undefined;
  freeBuffer(buffer: ArrayBuffer, discard: number): void;

  openStream(key: string): number;
  releaseStream(stream: number): void;
  /** 1 if this runtime exports OpenSSL. */
  canEncrypt(): number;
  encryptStream(stream: number, outgoing?: Uint8Array, incoming?: Uint8Array): void;
  isCorrupt(stream: number): number;
  /** Pairs of bytes sent and received. */
  trafficOf(stream: number): number[];
  /** Both duplicate the descriptors. -1 stands for a connection that has ended. Without `ends`, nothing is read in place. */
  attachMemory(
    stream: number,
    memory: number,
    side: number,
    doorbell: number,
    eager: number,
    ends?: Ends,
  ): void;
  attachSockets(stream: number, fds: readonly number[], early: readonly Uint8Array[]): void;
}
