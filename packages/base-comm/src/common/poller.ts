// Shared memory tells nobody when it changes. So a thread polls for a moment, and then sleeps on its
// bell, which its peers ring: in `Atomics.wait` if it is blocked, and else in `Atomics.waitAsync`.

const [AWAKE, ASLEEP] = [0, 1];
const ROUNDS_PER_CLOCK = 32;
/** Waking costs about 25 µs. Spinning costs as long as it lasts, if the peer waits for this core. */
const AWAKE_MICROS = 100;
/** JavaScript cannot yield its core, except by sleeping. */
const OVERSUBSCRIBED_MICROS = 5;
/** After a wake on the event loop: for how long a stall is sat out, and the longest turn. */
const [WOKEN_STALL_MICROS, WOKEN_MICROS] = [50, 1000];

/** One shared word. */
export type Bell = Int32Array;

/** Call it after a change that the bell's thread may wait for. */
export function ring(bell: Bell): void {
  if (Atomics.load(bell, 0) === AWAKE) return;
  Atomics.store(bell, 0, AWAKE);
  Atomics.notify(bell, 0);
}

/** Goes on with its work. True if something has ended that a caller may wait for. */
export type Poll = () => boolean;

/** Does all of one JavaScript thread's waiting on shared memory. */
export class Poller {
  /** With cache lines of its own, since peers read it for every message. */
  readonly bell: Bell = new Int32Array(new SharedArrayBuffer(256), 128, 1);
  /** What the event loop would deliver. A blocked thread looks before and after it sleeps. */
  readonly mailboxes = new Set<Poll>();
  /** Streams set it whenever bytes move. */
  moved = false;
  oversubscribed = false;
  readonly #polls = new Set<Poll>();
  #listening = false;

  private constructor() {}

  /** Copies of this package share it, so that a thread which blocks in one serves them all. */
  static get(): Poller {
    const home = globalThis as unknown as Record<symbol, Poller | undefined>;
    return (home[Symbol.for('hcomm.poller.1')] ??= new Poller());
  }

  /** Polls it after every ring, until `remove`. */
  add(poll: Poll): void {
    this.#polls.add(poll);
    this.#listen();
  }

  remove(poll: Poll): void {
    this.#polls.delete(poll);
  }

  /** Repeats `poll` until it gives true, nothing has moved for a while, or the time is up. */
  spin(poll: Poll, stalledMicros: number, totalMicros: number): boolean {
    const most = this.oversubscribed ? OVERSUBSCRIBED_MICROS : AWAKE_MICROS;
    const stallMs = Math.min(stalledMicros, most) / 1000;
    if (stallMs === 0) return false;
    let [began, lastMove, rounds] = [0, 0, 0];
    for (;;) {
      this.moved = false;
      if (poll()) return true;
      if (this.moved) lastMove = 0;
      // Most waits are over before the clock is first read.
      if ((rounds += this.moved ? ROUNDS_PER_CLOCK / 4 : 1) < ROUNDS_PER_CLOCK) continue;
      rounds = 0;
      const now = performance.now();
      began ||= now;
      lastMove ||= now;
      if (now - lastMove >= stallMs || now - began >= totalMicros / 1000) return false;
    }
  }

  /** Advances everything on this thread. It returns within this time, and may do so early. */
  block(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    if (this.#deliver() || this.spin(this.#pollAll, Infinity, 1000 * milliseconds)) return;
    if (this.#fallAsleep() || this.#deliver()) return;
    Atomics.wait(this.bell, 0, ASLEEP, deadline - performance.now());
    this.#deliver();
    this.#pollAll();
  }

  /** Asks to be rung, and then looks once more. True if it had better stay awake. */
  #fallAsleep(): boolean {
    Atomics.store(this.bell, 0, ASLEEP);
    this.moved = false;
    return this.#pollAll() || this.moved;
  }

  #listen(): void {
    if (this.#listening || this.#polls.size === 0) return;
    this.#listening = true;
    Atomics.store(this.bell, 0, ASLEEP);
    const { value: rung } = Atomics.waitAsync(this.bell, 0, ASLEEP);
    if (typeof rung === 'string') setImmediate(this.#onRing);
    else void rung.then(this.#onRing);
    // For what came before the bell was set. The caller may be in the middle of a launch.
    queueMicrotask(this.#pollAll);
  }

  readonly #onRing = (): void => {
    this.moved = false;
    if (!this.#pollAll() && this.moved) this.spin(this.#pollAll, WOKEN_STALL_MICROS, WOKEN_MICROS);
    // A peer that keeps ringing would otherwise starve the timers.
    setImmediate(this.#listenAgain);
  };

  readonly #listenAgain = (): void => {
    this.#listening = false;
    this.#listen();
  };

  readonly #pollAll = (): boolean => anyOf(this.#polls);

  #deliver(): boolean {
    return anyOf(this.mailboxes);
  }
}

function anyOf(polls: ReadonlySet<Poll>): boolean {
  let any = false;
  for (const poll of polls) any = poll() || any;
  return any;
}
