// Each direction is a queue of slots and a ring of data, as in the addon's shared memory. A slot
// announces one fragment of the stream: a few bytes in the slot itself, and then a run in the ring.
// In place of a run it may post a rendezvous, which names bytes in a memory that both threads have.
import { Poller } from '../../../common/poller.js';
import { type Direction, NO_BYTES, type Rendezvous, type Stream } from '../../../common/stream.js';
import { copyBytes, type Piece, WasmMemory } from '../../../common/wasm-memory.js';

const LINE = 64;
const SLOTS = 128;
const RUNS_PER_RING = 4;
const MOST_POSTED_BYTES = 2 ** 30;

// The words of a direction. Each side writes to lines of its own.
const [CLOSED, SLOTS_TAKEN, FIRST_SLOT] = [0, 32, 64];
const RING_OFFSET = 4 * FIRST_SLOT + SLOTS * LINE;

// The words of a slot. A rendezvous has a head of up to 16 bytes, and then its own words.
const [SEQUENCE, INLINE_SIZE, RUN_SIZE, POSTS, INLINE] = [0, 1, 2, 3, 4];
const [ADDRESS, TAKEN, MEMORY_ID] = [8, 9, 10];
const INLINE_BYTES = LINE - 4 * INLINE;
/** In `TAKEN`: either side has given the rendezvous up, and what is left takes the ring. */
const CANCELLED = 1 << 31;

const slotAt = (sequence: number): number => FIRST_SLOT + (sequence & (SLOTS - 1)) * (LINE / 4);
const wholeLines = (size: number): number => (size + LINE - 1) & -LINE;

/** One side's view of one direction. Its counters wrap at 32 bits. */
class Queue {
  readonly words: Int32Array;
  readonly ids: Float64Array;
  readonly bytes: Uint8Array;
  slots = 0;
  position = 0;

  constructor(
    readonly buffer: SharedArrayBuffer,
    readonly start: number,
  ) {
    this.words = new Int32Array(buffer, start, RING_OFFSET / 4);
    this.ids = new Float64Array(buffer, start, RING_OFFSET / 8);
    this.bytes = new Uint8Array(buffer, start, buffer.byteLength / 2);
  }

  view(at: number, size: number): Uint8Array {
    return new Uint8Array(this.buffer, this.start + at, size);
  }
}

/** `ringBytes` is a power of two. */
export const createRings = (ringBytes: number): SharedArrayBuffer =>
  new SharedArrayBuffer(2 * (RING_OFFSET + ringBytes));

/** A stream between two threads of a process. */
export class RingStream implements Stream, Rendezvous {
  readonly flushed = true;
  readonly polled = true;
  readonly rendezvous = this;
  peeked: Piece | undefined;
  readonly #poller = Poller.get();
  readonly #out: Queue;
  readonly #in: Queue;
  readonly #ringBytes: number;
  #peerLeft = false;

  /** What the reader had taken when it was last asked. */
  #slotsTaken = 0;
  #bytesTaken = 0;
  /** Where the ring stood after each of the last counts of slots. */
  readonly #positionAfter = new Int32Array(2 * SLOTS);
  /** The slot of the last rendezvous, and the last memory of one that was given up. */
  #postedSlot = 0;
  #posting = false;
  #unreadable = 0;

  /** What is left of the fragment that is being read, if it has arrived. */
  #inlineLeft = 0;
  #runLeft = 0;
  /** The share of the queue that is free again, without the writer's knowing. */
  #unreported = 0;
  readonly #inlineViews: (Uint8Array | undefined)[] = new Array<undefined>(SLOTS);

  constructor(
    rings: SharedArrayBuffer,
    side: 0 | 1,
    private readonly eager: boolean,
    private readonly wakePeer: () => void,
  ) {
    const half = rings.byteLength / 2;
    this.#out = new Queue(rings, side * half);
    this.#in = new Queue(rings, (1 - side) * half);
    this.#ringBytes = half - RING_OFFSET;
  }

  /** A fragment never ends within a header, or within an element. */
  write(parts: readonly Uint8Array[]): number {
    if (!this.#hasSlot()) return 0;
    const out = this.#out;
    const slot = slotAt(out.slots);
    let size = 0;
    for (let i = 0; i < parts.length; i++) size += parts[i].length;
    const inlineParts =
      size <= INLINE_BYTES ? parts.length : parts[0].length <= INLINE_BYTES ? 1 : 0;
    const inline = inlineParts === parts.length ? size : inlineParts * parts[0].length;
    const run = size > inline ? this.#room(size - inline) : 0;
    if (inline + run === 0) return 0;
    const start = RING_OFFSET + (out.position & (this.#ringBytes - 1));
    for (let i = inlineParts, at = 0; at < run; at += parts[i++].length) {
      const fits = parts[i].length <= run - at;
      copyBytes(out.bytes, start + at, fits ? parts[i] : parts[i].subarray(0, run - at));
    }
    out.position = (out.position + wholeLines(run)) | 0;
    // The reader polls the slot's line, and takes it back between any stores that are far apart.
    for (let i = 0, at = 4 * (slot + INLINE); i < inlineParts; at += parts[i++].length) {
      out.bytes.set(parts[i], at);
    }
    this.#publish(slot, inline, run, 0);
    return inline + run;
  }

  post(head: Uint8Array, { bytes, memory, address }: Piece): boolean {
    if (!memory || memory.id === this.#unreadable || !this.#hasSlot()) return false;
    if (this.eager && bytes.length <= this.#ringBytes) return false;
    const out = this.#out;
    const slot = (this.#postedSlot = slotAt(out.slots));
    out.bytes.set(head, 4 * (slot + INLINE));
    out.words[slot + ADDRESS] = address;
    out.words[slot + TAKEN] = 0;
    out.ids[(slot + MEMORY_ID) / 2] = memory.id;
    this.#publish(slot, head.length, Math.min(bytes.length, MOST_POSTED_BYTES), 1);
    return (this.#posting = true);
  }

  complete(): number | undefined {
    const taken = this.#takenOfPost();
    this.#posting = taken === undefined;
    return taken;
  }

  cancel(): void {
    if (this.#posting) Atomics.or(this.#out.words, this.#postedSlot + TAKEN, CANCELLED);
  }

  peek(): Uint8Array {
    const queue = this.#in;
    const { words } = queue;
    const slot = slotAt(queue.slots);
    this.peeked = undefined;
    if (this.#inlineLeft === 0 && this.#runLeft === 0) {
      if (!this.#hasArrived()) return NO_BYTES;
      this.#inlineLeft = words[slot + INLINE_SIZE];
      this.#runLeft = words[slot + RUN_SIZE];
    }
    if (this.#inlineLeft > 0) return this.#peekInline(slot);
    const done = words[slot + RUN_SIZE] - this.#runLeft;
    if (words[slot + POSTS] === 0) {
      return queue.view(
        RING_OFFSET + (queue.position & (this.#ringBytes - 1)) + done,
        this.#runLeft,
      );
    }
    const memory = WasmMemory.withId(queue.ids[(slot + MEMORY_ID) / 2]);
    this.peeked = memory?.region.piece((words[slot + ADDRESS] >>> 0) + done, this.#runLeft);
    if (this.peeked) return this.peeked.bytes;
    Atomics.or(words, slot + TAKEN, CANCELLED);
    this.#release(slot);
    return this.peek();
  }

  consume(size: number): boolean {
    const { words, slots } = this.#in;
    const slot = slotAt(slots);
    let counts = true;
    if (this.#inlineLeft > 0) {
      this.#inlineLeft -= size;
    } else {
      const done = words[slot + RUN_SIZE] - this.#runLeft;
      this.#runLeft -= size;
      this.peeked = undefined;
      if (words[slot + POSTS] === 1) {
        counts = Atomics.compareExchange(words, slot + TAKEN, done, done + size) === done;
      }
    }
    if (!counts || (this.#inlineLeft === 0 && this.#runLeft === 0)) this.#release(slot);
    this.#poller.moved = true;
    return counts;
  }

  /** It looks again, since the peer may have moved between the failed attempt and its end. */
  ended(direction: Direction): boolean {
    if (!this.#peerLeft && Atomics.load(this.#in.words, CLOSED) === 0) return false;
    if (direction === 'incoming') return !this.#hasArrived();
    return !this.#posting || this.#takenOfPost() === undefined;
  }

  orphan(): void {
    this.#peerLeft = true;
  }

  close(): void {
    this.cancel();
    Atomics.store(this.#out.words, CLOSED, 1);
    this.wakePeer();
  }

  #takenOfPost(): number | undefined {
    const { words, ids } = this.#out;
    const slot = this.#postedSlot;
    const taken = Atomics.load(words, slot + TAKEN);
    if (taken >= 0) return taken === words[slot + RUN_SIZE] ? taken : undefined;
    this.#unreadable = ids[(slot + MEMORY_ID) / 2];
    return taken & ~CANCELLED;
  }

  #hasArrived(): boolean {
    const { words, slots } = this.#in;
    return Atomics.load(words, slotAt(slots) + SEQUENCE) === ((slots + 1) | 0);
  }

  /** Calls mostly repeat their sizes, so the slot's last view mostly fits. */
  #peekInline(slot: number): Uint8Array {
    const queue = this.#in;
    const done = queue.words[slot + INLINE_SIZE] - this.#inlineLeft;
    if (done > 0) return queue.view(4 * (slot + INLINE) + done, this.#inlineLeft);
    const known = this.#inlineViews[queue.slots & (SLOTS - 1)];
    if (known?.length === this.#inlineLeft) return known;
    return (this.#inlineViews[queue.slots & (SLOTS - 1)] = queue.view(
      4 * (slot + INLINE),
      this.#inlineLeft,
    ));
  }

  #release(slot: number): void {
    const queue = this.#in;
    const { words } = queue;
    const posts = words[slot + POSTS] === 1;
    const run = posts ? 0 : wholeLines(words[slot + RUN_SIZE]);
    queue.position = (queue.position + run) | 0;
    queue.slots = (queue.slots + 1) | 0;
    this.#inlineLeft = this.#runLeft = 0;
    // An atomic store costs a twentieth of a short call, and a writer needs only most of its room.
    this.#unreported += 1 / SLOTS + run / this.#ringBytes;
    if (this.#unreported < 1 / RUNS_PER_RING && !posts && !this.eager) return;
    this.#unreported = 0;
    Atomics.store(words, SLOTS_TAKEN, queue.slots);
    this.wakePeer();
  }

  #hasSlot(): boolean {
    if (((this.#out.slots - this.#slotsTaken) | 0) === SLOTS) this.#askReader();
    return ((this.#out.slots - this.#slotsTaken) | 0) < SLOTS;
  }

  /** How many of `size` bytes the next run can have. */
  #room(size: number): number {
    const { position } = this.#out;
    const ringBytes = this.#ringBytes;
    const most = Math.min(
      size,
      ringBytes / RUNS_PER_RING,
      ringBytes - (position & (ringBytes - 1)),
    );
    if (ringBytes - ((position - this.#bytesTaken) | 0) < most) this.#askReader();
    return Math.min(most, ringBytes - ((position - this.#bytesTaken) | 0));
  }

  #askReader(): void {
    this.#slotsTaken = Atomics.load(this.#out.words, SLOTS_TAKEN);
    this.#bytesTaken = this.#positionAfter[this.#slotsTaken & (2 * SLOTS - 1)];
  }

  #publish(slot: number, inline: number, run: number, posts: number): void {
    const out = this.#out;
    out.words[slot + INLINE_SIZE] = inline;
    out.words[slot + RUN_SIZE] = run;
    out.words[slot + POSTS] = posts;
    Atomics.store(out.words, slot + SEQUENCE, (out.slots = (out.slots + 1) | 0));
    this.#positionAfter[out.slots & (2 * SLOTS - 1)] = out.position;
    this.#poller.moved = true;
    this.wakePeer();
  }
}
