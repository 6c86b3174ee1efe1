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
  /** Of `sent`, `received` and `stalled`, and of a `resumed` that ends one wait of several; or -1. */
  readonly peer: number;
  /** The background thread was driving. */
  readonly background: boolean;
}

/** What one Thread does, in a ring that keeps the newest events. */
export class ThreadTrace {
  /** The count of events written, as a uint64 in the room of one event; then the events. */
  readonly words: Float64Array;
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

  /** The events since the last call, undecoded, and how many before them were overwritten. */
  takeWords(): { words: Float64Array; count: number; dropped: number } {
    const { capacity } = this;
    const end = this.#count();
    const first = Math.max(this.#taken, end - capacity);
    const copy = new Float64Array((end - first) * EVENT_WORDS);
    const at = this.#offsetOf(first);
    const beforeWrap = this.words.subarray(at, at + copy.length);
    copy.set(beforeWrap);
    const afterWrap = copy.length - beforeWrap.length;
    copy.set(this.words.subarray(EVENT_WORDS, EVENT_WORDS + afterWrap), beforeWrap.length);

    // The writer may have come round to the oldest meanwhile, and be within one more.
    const intact = Math.min(end, Math.max(first, this.#count() + 1 - capacity));
    const dropped = intact - this.#taken;
    this.#taken = end;
    return { words: copy.subarray((intact - first) * EVENT_WORDS), count: end - intact, dropped };
  }

  /** The events in what `takeWords` gave. */
  static *decode(words: Float64Array): Generator<ThreadEvent> {
    for (let at = 0; at + EVENT_WORDS <= words.length; at += EVENT_WORDS) {
      yield {
        micros: words[at],
        kind: KINDS[words[at + 1]],
        call: words[at + 2],
        step: words[at + 3],
        pass: words[at + 4],
        peer: words[at + 5],
        background: words[at + 6] === 1,
      };
    }
  }

  #count(): number {
    return Number(Atomics.load(this.#written, 0));
  }

  #offsetOf(index: number): number {
    return (1 + (index % this.capacity)) * EVENT_WORDS;
  }
}
