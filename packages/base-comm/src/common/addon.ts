import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { TypedArray } from '@hcomm/plugin-api';
import type { ChannelAddon } from './channel-addon.js';
import type { RdmaAddon } from './rdma-addon.js';

/** The native driver. Objects are named by handles that are valid on one JavaScript thread. */
export interface Addon extends ChannelAddon, RdmaAddon {
  vectorLevel(): string;
  /** 1 if this runtime lets us keep a buffer's bytes alive. */
  canPin(): number;

  /** Makes every waiting thread of the process look at its abort flag. */
  wakeAll(): void;

  /** A new buffer on the bytes of one that was kept, and has been collected since. */
  reuseBuffer(length: number): ArrayBuffer | undefined;
  keepBuffer(array: TypedArray): void;
  dropBuffers(): void;

  startDriver(onCompletion: () => void, pins: number, registers: Int32Array): void;
  keepAlive(wanted: number): void;
  createGroup(abortFlag: Int32Array, oversubscribed: number): number;
  releaseGroup(group: number): void;
  createThread(group: number, progress: Int32Array): number;
  traceThread(thread: number, ring: Float64Array): void;
  /** Returns once the background thread has let go of the Thread's arrays. */
  dropLaunches(thread: number): void;
  releaseThread(thread: number): void;
  /** Kind, peer; the call, check and bytes received; the bytes expected. */
  faultOf(thread: number): number[];
  /** What went wrong, after a fault in microcode. */
  problemOf(thread: number): string;

  openPort(stream: number): number;
  expose(port: number, key: number, array: TypedArray, lasting: number): void;
  revoke(port: number, key: number): void;
  closePort(port: number): void;

  load(
    thread: number,
    code: Float64Array,
    streams: readonly number[],
    ports: readonly number[],
  ): number;
  loadMicrocode(
    thread: number,
    code: Float64Array,
    streams: readonly number[],
    ports: readonly number[],
    traps: readonly string[],
  ): number;
  /** Loads a copy in which each element stands for a run. The first runs end at `ends`. */
  stretch(executable: number, ends: Float64Array): number;
  /** Fixes each stage's arrays. The first handle then stands for all, and the others are closed. */
  chain(stages: readonly number[], buffers: readonly (readonly TypedArray[])[]): void;
  unload(executable: number): void;
  /**
   * Runs on this thread. The registers hold the executable, call, check, stalled and total
   * microseconds, and then the outcome. 0: done; 1: begun, and must be submitted; 2: failed.
   */
  readonly start: (input: TypedArray, output: TypedArray) => void;
  logCalls(thread: number, head: Int32Array, calls: Int32Array, described: Int32Array): void;
  /** The registers are as for `start`, with the signature's hash as the check. */
  addToTable(table: number, input: TypedArray, output: TypedArray): void;
  /** Gives nothing if it is done, and -1 if it has not begun. Otherwise as `start` leaves the registers. */
  readonly startFromTable: (
    table: number,
    input: TypedArray,
    output: TypedArray,
  ) => number | undefined;
  /** Likewise. Finding an array's bytes is a fifth of a short call, so it is done once. */
  readonly startInPlace: (table: number, array: TypedArray) => number | undefined;
  readonly startMicrocode: (...arrays: TypedArray[]) => void;
  submit(
    executable: number,
    call: number,
    check: number,
    begun: number,
    arrays: readonly TypedArray[],
  ): void;
  /** Fails the launch that has begun, if it cannot be submitted. */
  abandon(): void;
  /** The launch that has `newer` ones behind it goes on with a copy. 0 if there is no room. */
  copyBuffer(thread: number, newer: number, buffer: number): number;
  /** Pairs of a Thread and whether its oldest launch failed. Waits this long for the first. */
  takeCompletions(milliseconds: number): number[];
}

let loaded: Addon | Error | undefined;

/** The addon, or why it cannot be loaded. */
export function tryAddon(): Addon | Error {
  if (loaded) return loaded;
  const system = existsSync('/etc/alpine-release') ? 'linuxmusl' : process.platform;
  const platform = `${system}-${process.arch}`;
  const path = `../prebuilds/${platform}/hcomm.node`;
  try {
    loaded = createRequire(import.meta.url)(path) as Addon;
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND';
    loaded = missing ? new Error(`@hcomm/base-comm has none for ${platform}`) : (error as Error);
  }
  return loaded;
}

export function addon(): Addon {
  const result = tryAddon();
  if (result instanceof Error) throw result;
  return result;
}
