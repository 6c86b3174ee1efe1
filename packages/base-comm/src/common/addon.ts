import { createRequire } from 'node:module';
import type { TypedArray } from '@hcomm/plugin-api';

/** The native driver. Objects are named by handles that are valid on one JavaScript thread. */
export interface Addon {
  vectorLevel(): string;
  /** 1 if this runtime lets us keep a buffer's bytes alive. */
  canPin(): number;

  // These return -1 on failure.
  /** A descriptor for the memory of a shared-memory stream. */
  createRings(ringBytes: number): number;
  mapMemory(fd: number): number;
  openMailbox(name: string): number;
  takeDescriptor(mailbox: number): number;
  postDescriptor(mailboxName: string, fd: number): number;
  /** For descriptors from the addon: in a Worker, `fs.close` warns about them. */
  closeDescriptor(fd: number): void;
  releaseMemory(memory: number): void;

  /** Handles with the same key are one stream, on whichever thread they were opened. */
  openStream(key: string): number;
  releaseStream(stream: number): void;
  /** Both duplicate the descriptors. -1 stands for a connection that has ended. */
  attachMemory(stream: number, memory: number, side: number, doorbell: number): void;
  attachSockets(stream: number, fds: readonly number[], early: readonly Uint8Array[]): void;
  /** Makes every waiting thread of the process look at its abort flag. */
  wakeAll(): void;

  startDriver(onCompletion: () => void, pins: number, registers: Int32Array): void;
  keepAlive(wanted: number): void;
  createGroup(abortFlag: Int32Array, crowded: number): number;
  releaseGroup(group: number): void;
  createThread(group: number, progress: Int32Array): number;
  /** Returns once the background thread has let go of the Thread's arrays. */
  dropLaunches(thread: number): void;
  releaseThread(thread: number): void;
  /** Kind, peer; the call, check and bytes received; the bytes expected. */
  faultOf(thread: number): number[];

  openPort(stream: number): number;
  expose(port: number, key: number, array: TypedArray): void;
  conceal(port: number, key: number): void;
  closePort(port: number): void;

  load(
    thread: number,
    code: Float64Array,
    streams: readonly number[],
    ports: readonly number[],
  ): number;
  unload(executable: number): void;
  /**
   * Runs on this thread. The registers hold the executable, call, check, stalled and total
   * microseconds, and then the outcome. 0: done; 1: begun, and must be submitted; 2: failed.
   */
  readonly start: (input: TypedArray, output: TypedArray) => void;
  submit(
    executable: number,
    call: number,
    check: number,
    begun: number,
    arrays: readonly TypedArray[],
  ): void;
  /** The launch that has `newer` ones behind it goes on with a copy. 0 if there is no room. */
  copyBuffer(thread: number, newer: number, buffer: number): number;
  /** Pairs of a Thread and whether its oldest launch failed. Waits this long for the first. */
  takeCompletions(milliseconds: number): number[];
}

let loaded: Addon | Error | undefined;

/** The addon, or why it cannot be loaded. */
export function tryAddon(): Addon | Error {
  if (loaded) return loaded;
  const path = `../prebuilds/${process.platform}-${process.arch}/hcomm.node`;
  try {
    loaded = createRequire(import.meta.url)(path) as Addon;
  } catch (error) {
    loaded = error as Error;
  }
  return loaded;
}

export function addon(): Addon {
  const result = tryAddon();
  if (result instanceof Error) throw result;
  return result;
}
