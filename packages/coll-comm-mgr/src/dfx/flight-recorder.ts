import type { CallLog } from '@hcomm/base-comm/internal';
import type { Signature } from '@hcomm/plugin-api';
import { hashText, mixHash, printable } from '@hcomm/plugin-api/internal';
import { Waits } from './waits.js';

const CALLS_KEPT = 4096;
/** Further queued calls are logged later, so that the log always has the oldest unfinished one. */
const MOST_AHEAD = CALLS_KEPT / 2;
const TRANSFERS_KEPT = 16;
const TEXT_SLOTS = 512;
const TEXT_BYTES = 512;
const LONGEST_VALUE = 120;

const DEPARTED_AT = 56;
/** In words. */
const CHAIN = 8;
const TEXTS_AT = 4 * (2 * CALLS_KEPT + TRANSFERS_KEPT + TEXT_SLOTS);

/** Logs are used again: a dropped one would live until the idle control thread collects garbage. */
const spareLogs: SharedArrayBuffer[] = [];
const MOST_SPARE_LOGS = 64;

const STARTED = 0;
const FINISHED = 1;
const LAST_ALLOWED = 2;
const LOGGED = 3;

/** The signature of every refused call, so that ranks which all refuse one still agree. */
export const REFUSED = 0x5ef05ed;

export type Fields = Readonly<Record<string, string>>;

export interface RecorderMemory {
  readonly state: SharedArrayBuffer;
  readonly log: SharedArrayBuffer;
  readonly waits: SharedArrayBuffer;
}

/** The signatures of consecutive calls. */
export interface History {
  readonly first: number;
  readonly hashes: readonly number[];
  /** The hash of all calls up to the last of them. */
  readonly chain: number | undefined;
}

/**
 * A rank's recent calls and its state, in memory that the control thread reads while the rank's own
 * thread is blocked. Nothing is locked: a torn read can only raise an alarm that proves false.
 */
export class FlightRecorder {
  readonly memory: RecorderMemory;
  /** Set by the control thread once it has posted the failure. */
  readonly abortFlag: Int32Array;
  /** Written by the engine: the rank that the current collective waits for, and its step. */
  readonly progress: Int32Array;
  /** 1 for each rank that has left. */
  readonly departed: Uint8Array;
  readonly waits: Waits;
  /** For an engine that numbers and records calls itself. */
  readonly log: CallLog;

  readonly #counters: Float64Array;
  /** A signature and a chain per call. */
  readonly #calls: Int32Array;
  readonly #transfers: Int32Array;
  readonly #textHashes: Int32Array;
  readonly #texts: Buffer;
  /** By number, the calls that wait for room in the log. */
  readonly #backlog = new Map<number, { signature: Signature; chain: number }>();
  #nextTransfer = 0;

  constructor(size: number, existing?: RecorderMemory) {
    this.waits = new Waits(size, existing?.waits);
    const { state, log } = (this.memory = existing ?? {
      waits: this.waits.memory,
      state: new SharedArrayBuffer(DEPARTED_AT + size),
      log: spareLogs.pop() ?? new SharedArrayBuffer(TEXTS_AT + TEXT_SLOTS * TEXT_BYTES),
    });
    this.#counters = new Float64Array(state, 0, 4);
    this.abortFlag = new Int32Array(state, 40, 2);
    this.progress = new Int32Array(state, 48, 2);
    this.departed = new Uint8Array(state, DEPARTED_AT, size);
    const words = new Int32Array(log, 0, TEXTS_AT / 4);
    this.#calls = words.subarray(0, 2 * CALLS_KEPT);
    this.#transfers = words.subarray(2 * CALLS_KEPT, -TEXT_SLOTS);
    this.#textHashes = words.subarray(-TEXT_SLOTS);
    this.#texts = Buffer.from(log, TEXTS_AT);
    this.log = {
      head: new Int32Array(state, 0, 10),
      calls: this.#calls,
      described: this.#textHashes,
    };
    if (!existing) {
      words.fill(0);
      this.lastAllowed = Infinity;
      this.progress[0] = -1;
    }
  }

  /** A hash of all signatures so far. */
  get chain(): number {
    return this.log.head[CHAIN];
  }

  /** The number of the last collective that was made. The first is 1. */
  get started(): number {
    return this.#counters[STARTED];
  }

  /** Every collective up to this one has ended. */
  get finished(): number {
    return this.#counters[FINISHED];
  }

  set finished(call: number) {
    this.#counters[FINISHED] = call;
    if (this.#counters[LOGGED] < this.#counters[STARTED]) this.#logBacklog();
  }

  /** The last collective that the log has. */
  get logged(): number {
    return this.#counters[LOGGED];
  }

  /** A rank left after this call, so no later one can succeed. */
  get lastAllowed(): number {
    return this.#counters[LAST_ALLOWED];
  }

  set lastAllowed(call: number) {
    this.#counters[LAST_ALLOWED] = call;
  }

  /** Gives up the log, once neither thread needs it. The counters and flags stay valid. */
  release(): void {
    if (spareLogs.length < MOST_SPARE_LOGS) spareLogs.push(this.memory.log);
  }

  /** Returns the call's number. */
  recordCall(signature: Signature): number {
    const call = this.#counters[STARTED] + 1;
    const chain = (this.log.head[CHAIN] = mixHash(this.chain, signature.hash));
    if (call - this.#counters[FINISHED] <= MOST_AHEAD) this.#log(call, signature, chain);
    else this.#backlog.set(call, { signature, chain });
    this.#counters[STARTED] = call;
    return call;
  }

  recordRefusal(reason: string): number {
    const signature = { hash: REFUSED, fields: { refused: reason } };
    this.#keepText(signature, TEXT_BYTES);
    return this.recordCall(signature);
  }

  recordTransfer(signature: Signature): void {
    this.recordText(signature);
    this.#nextTransfer = (this.#nextTransfer + 1) % TRANSFERS_KEPT;
    this.#transfers[this.#nextTransfer] = signature.hash;
  }

  /** Makes sure that `fieldsOf` knows it. Another signature may take its place later. */
  recordText(signature: Signature): void {
    const { hash } = signature;
    if (this.#textHashes[hash & (TEXT_SLOTS - 1)] !== hash) this.#keepText(signature);
  }

  recentTransfers(): number[] {
    return [...this.#transfers];
  }

  /** `undefined` if that call is not made yet, or forgotten. */
  chainAt(call: number): number | undefined {
    const chain = this.#calls[2 * (call & (CALLS_KEPT - 1)) + 1];
    return call <= this.logged && call > this.logged - CALLS_KEPT + 1 ? chain : undefined;
  }

  /** At most `depth` calls, the last of which is `upTo` or the latest before it. */
  history(upTo: number, depth: number): History {
    const last = Math.min(upTo, this.logged);
    const first = Math.max(1, last - depth + 1, this.logged - CALLS_KEPT + 2);
    const hashes = Array.from(
      { length: Math.max(0, last - first + 1) },
      (_, i) => this.#calls[2 * ((first + i) & (CALLS_KEPT - 1))],
    );
    return { first, hashes, chain: this.chainAt(last) };
  }

  fieldsOf(hash: number): Fields | undefined {
    const slot = hash & (TEXT_SLOTS - 1);
    if (this.#textHashes[slot] !== hash || hash === 0) return undefined;
    const [text] = this.#texts
      .toString('utf8', slot * TEXT_BYTES, (slot + 1) * TEXT_BYTES)
      .split('\0');
    return Object.fromEntries(text.split('\n').map((line) => line.split('\t') as [string, string]));
  }

  fieldsOfCall(call: number): Fields | undefined {
    const { first, hashes } = this.history(call, 1);
    return first === call && hashes.length > 0 ? this.fieldsOf(hashes[0]) : undefined;
  }

  #log(call: number, signature: Signature, chain: number): void {
    const at = 2 * (call & (CALLS_KEPT - 1));
    this.recordText(signature);
    this.#calls[at] = signature.hash;
    this.#calls[at + 1] = chain;
    this.#counters[LOGGED] = call;
  }

  #logBacklog(): void {
    const last = Math.min(this.started, this.finished + MOST_AHEAD);
    for (let call = this.logged + 1; call <= last; call++) {
      const { signature, chain } = this.#backlog.get(call)!;
      this.#backlog.delete(call);
      this.#log(call, signature, chain);
    }
  }

  #keepText({ hash, fields }: Signature, longest = LONGEST_VALUE): void {
    let text = '';
    for (const name in fields) {
      const value = fields[name];
      if (value === undefined) continue;
      if (text !== '') text += '\n';
      text += `${name}\t${typeof value === 'number' ? value : clipped(value, longest)}`;
    }
    const slot = hash & (TEXT_SLOTS - 1);
    const at = slot * TEXT_BYTES;
    this.#texts[at + this.#texts.write(text, at, TEXT_BYTES - 1)] = 0;
    this.#textHashes[slot] = hash;
  }
}

/** Texts that differ still differ afterwards. */
function clipped(text: string, longest: number): string {
  if (text.length <= longest) return printable(text);
  return `${printable(text.slice(0, longest))}… #${(hashText(text) >>> 0).toString(16)}`;
}

/** "allReduce(dtype fp32, count 4)" */
export function describeCall(fields: Fields | undefined): string {
  if (!fields) return 'a call that is no longer on record';
  const { operator, refused, ...rest } = fields;
  if (refused) return `a refused call (${refused})`;
  const details = Object.entries(rest).map(([name, value]) => `${name} ${value}`);
  return `${operator}(${details.join(', ')})`;
}
