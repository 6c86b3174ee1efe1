import { ThreadTrace } from '@hcomm/base-comm/internal';
import { bytesOf, type Signature } from '@hcomm/plugin-api';
import type { GroupSpec } from '../common/world.js';
import type { Membership } from '../communicator/membership.js';
import { nowMicros, RecordFile } from './record-file.js';

/** A killed rank loses the events of about this long. */
const BUSY_FLUSH_MICROS = 1000;
const IDLE_FLUSH_MS = 20;
const RING_EVENTS = { collective: 2 ** 16, other: 2 ** 14 };

interface TracedThread {
  readonly id: number;
  readonly lane: string;
  readonly peer: number;
  readonly ring: ThreadTrace;
  calls: { number: number; signature: Signature; micros: number }[];
}

const files = new WeakMap<Membership, RecordFile>();
const live = new Set<CommunicatorTrace>();
let timer: NodeJS.Timeout | undefined;
let flushedAt = 0;

/** Writes what all communicators of this thread have recorded. */
function flushAll(): void {
  for (const trace of live) trace.flush();
  flushedAt = nowMicros();
}

/** Timers do not fire in a loop of calls that end at once. */
export function flushIfDue(): void {
  if (nowMicros() - flushedAt >= BUSY_FLUSH_MICROS) flushAll();
}

/** Moves one communicator's calls and its Threads' events to its rank's record file. */
export class CommunicatorTrace {
  readonly #file: RecordFile;
  readonly #threads = new Map<string, TracedThread>();

  /** `undefined` unless `HCCL_TRACE_DIR` is set. */
  static of(membership: Membership, spec: GroupSpec): CommunicatorTrace | undefined {
    if (membership.config.traceDir === undefined) return undefined;
    return new CommunicatorTrace(membership, spec);
  }

  private constructor(
    membership: Membership,
    private readonly spec: GroupSpec,
  ) {
    this.#file = files.get(membership) ?? new RecordFile(membership, spec.worldRanks[spec.rank]);
    files.set(membership, this.#file);
    this.#file.write();
    if (live.size === 0) {
      timer = setInterval(flushAll, IDLE_FLUSH_MS).unref();
      process.on('exit', flushAll);
    }
    live.add(this);
  }

  /** The ring for the Thread of a lane. */
  ringOf(lane: string, peer: number): ThreadTrace {
    return this.#thread(lane, peer).ring;
  }

  noteCall(lane: string, peer: number, number: number, signature: Signature): void {
    if (!live.has(this)) return;
    this.#thread(lane, peer).calls.push({ number, signature, micros: nowMicros() });
  }

  noteFailure(message: string): void {
    if (live.has(this)) this.#file.add({ type: 'failure', message: message.split('\n')[0] });
  }

  flush(): void {
    for (const thread of this.#threads.values()) this.#add(thread);
    this.#file.noteAlive();
    this.#file.write();
  }

  /** Call it once the Threads have stopped. */
  close(): void {
    if (!live.delete(this)) return;
    this.flush();
    this.#file.add({ type: 'closed', communicator: this.spec.id, micros: nowMicros() }, 1);
    this.#file.close();
    if (live.size > 0) return;
    clearInterval(timer);
    process.off('exit', flushAll);
  }

  #add(thread: TracedThread): void {
    const { id, lane, peer, ring } = thread;
    const { words, count, dropped } = ring.takeWords();
    if (count + dropped + thread.calls.length === 0) return;
    const file = this.#file;
    const { id: communicator, name, worldRanks } = this.spec;
    file.makeRoom();
    file.define({ type: 'communicator', id: communicator, name, worldRanks });
    file.define({ type: 'thread', id, communicator, lane, peer });

    const calls: number[] = [];
    let last: Signature | undefined;
    for (const { number, signature, micros } of thread.calls) {
      const { hash, fields } = signature;
      if (signature !== last) file.define({ type: 'signature', id: hash, fields });
      last = signature;
      calls.push(number, hash, Math.floor(micros * 1000) / 1000);
    }
    thread.calls = [];
    const text = Buffer.from(bytesOf(words)).toString('base64');
    file.add({ type: 'events', thread: id, calls, dropped, words: text }, count);
  }

  #thread(lane: string, peer: number): TracedThread {
    const key = `${lane} ${peer}`;
    let thread = this.#threads.get(key);
    if (!thread) {
      const ring = new ThreadTrace(RING_EVENTS[lane === 'collective' ? lane : 'other']);
      thread = { id: this.#file.newThreadId(), lane, peer, ring, calls: [] };
      this.#threads.set(key, thread);
    }
    return thread;
  }
}
