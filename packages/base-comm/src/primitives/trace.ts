/** In the order of the addon's `Trace::Kind`. A step lasts until the next `step` or `ended`. */
const KINDS = ['began', 'step', 'sent', 'received', 'stalled', 'resumed', 'ended'] as const;
const EVENT_WORDS = 7;

export interface ThreadEvent {
  /** On the clock of `process.hrtime`. */
  readonly micros: number;
  readonly kind: (typeof KINDS)[number];
  /** The launch's number. */
  readonly call: number;
  readonly step: number;
  readonly pass: number;
  /** Of `sent`, `received` and `stalled`; otherwise -1. */
  readonly peer: number;
  /** The background thread was driving. */
  readonly background: boolean;
}

/** What one Thread does, in a ring that keeps the newest events. */
export class ThreadTrace {
  /** The count of events written, as a uint64 in the room of one event; then the events. */
  readonly words: Float64Array;
  /** Events that were overwritten before they were taken. */
  dropped = 0;
  readonly #written: BigUint64Array;
  #taken = 0;

  constructor(readonly capacity: number) {
    const buffer = new SharedArrayBuffer((1 + capacity) * EVENT_WORDS * 8);
    this.words = new Float64Array(buffer);
    this.#written = new BigUint64Array(buffer, 0, 1);
  }

  /** For the TypeScript executor. The addon writes to `words` itself. */
  record(kind: ThreadEvent['kind'], call: number, step: number, pass: number, peer = -1): void {
    const micros = Number(process.hrtime.bigint()) / 1000;
    const event = [micros, KINDS.indexOf(kind), call, step, pass, peer, 0];
    this.words.set(event, this.#offsetOf(Number(this.#written[0]++)));
  }

  /** The events since the last call. */
  take(): ThreadEvent[] {
    const end = this.#count();
    const events: ThreadEvent[] = [];
    for (let index = Math.max(this.#taken, end - this.capacity); index < end; index++) {
      const at = this.#offsetOf(index);
      const [micros, kind, call, step, pass, peer, background] = this.words.subarray(at);
      // The writer may have come round to it meanwhile.
      if (this.#count() - index >= this.capacity) continue;
      events.push({ micros, kind: KINDS[kind], call, step, pass, peer, background: !!background });
    }
    this.dropped += end - this.#taken - events.length;
    this.#taken = end;
    return events;
  }

  #count(): number {
    return Number(Atomics.load(this.#written, 0));
  }

  #offsetOf(index: number): number {
    return (1 + (index % this.capacity)) * EVENT_WORDS;
  }
}
