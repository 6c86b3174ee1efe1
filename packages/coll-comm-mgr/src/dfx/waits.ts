/** A send or a receive that has not ended. */
export interface TransferWait {
  readonly lane: 'send' | 'recv';
  readonly peer: number;
}

/** The call that has the symptom: a collective's number, or a transfer. */
export type Subject = number | TransferWait;

const [CLOSING, AWAITED_COLLECTIVES, HEADER] = [0, 1, 2];
/** Per peer. A lane's pending calls are followed by those of them that are awaited. */
const [LANES, SENDS_ENDED, PER_PEER] = [{ send: 0, recv: 2 }, 4, 5] as const;

/**
 * Counts a rank's calls that have not ended, in memory that the control thread reads. A call is
 * awaited if the program waits for it, and not only has it under way.
 */
export class Waits {
  readonly #words: Int32Array;

  constructor(
    private readonly size: number,
    readonly memory = new SharedArrayBuffer(4 * (HEADER + PER_PEER * size)),
  ) {
    this.#words = new Int32Array(memory);
  }

  /** `destroy()` has begun. */
  get closing(): boolean {
    return this.#words[CLOSING] === 1;
  }

  close(): void {
    this.#words[CLOSING] = 1;
  }

  get awaitsCollective(): boolean {
    return this.#words[AWAITED_COLLECTIVES] > 0;
  }

  countPending(subject: Subject, change: 1 | -1): void {
    if (typeof subject === 'number') return;
    this.#words[indexOf(subject)] += change;
    if (change < 0 && subject.lane === 'send')
      this.#words[HEADER + PER_PEER * subject.peer + SENDS_ENDED]++;
  }

  countAwaited(subject: Subject, change: 1 | -1): void {
    this.#words[typeof subject === 'number' ? AWAITED_COLLECTIVES : indexOf(subject) + 1] += change;
  }

  /** It changes when a send to `peer` that had to wait ends. */
  sendsEnded(peer: number): number {
    return this.#words[HEADER + PER_PEER * peer + SENDS_ENDED];
  }

  /** One for each lane and peer that has any. */
  transfers(which: 'pending' | 'awaited'): TransferWait[] {
    const found: TransferWait[] = [];
    let at = HEADER + Number(which === 'awaited');
    for (let peer = 0; peer < this.size; peer++, at += PER_PEER) {
      if (this.#words[at + LANES.send] > 0) found.push({ lane: 'send', peer });
      if (this.#words[at + LANES.recv] > 0) found.push({ lane: 'recv', peer });
    }
    return found;
  }
}

const indexOf = ({ lane, peer }: TransferWait): number => HEADER + PER_PEER * peer + LANES[lane];
