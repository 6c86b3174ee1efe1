import type { Agenda } from './agenda.js';
import type { Bandwidth, Path } from './bandwidth.js';
import type { Turn } from './turns.js';

/** What a channel takes before its receiver asks for it. A longer message waits for the receiver. */
const BUFFER_BYTES = 256 * 1024;

export interface Message {
  readonly bytes: number;
  /** False if its latency hides behind the window that follows it. */
  readonly paysLatency: boolean;
  readonly turn: Turn | undefined;
  state: 'queued' | 'buffered' | 'wanted';
  /** The last byte has left the sender. */
  onLeft(): void;
  /** The last byte has reached the receiver. */
  onArrived(): void;
}

/** Carries messages from one rank to another, one at a time and in order. */
export class Channel {
  readonly #outbox: Message[] = [];
  #busy = false;
  #buffered = 0;
  #lastArrival = 0;

  constructor(
    readonly route: Path,
    private readonly agenda: Agenda,
    private readonly bandwidth: Bandwidth,
  ) {}

  post(message: Message): void {
    this.#outbox.push(message);
    this.#next();
  }

  /** The receiver is ready for a message that was posted before. */
  want(message: Message): void {
    if (message.state === 'buffered') this.#buffered -= message.bytes;
    message.state = 'wanted';
    this.#next();
  }

  #next(): void {
    if (this.#busy || this.#outbox.length === 0) return;
    const message = this.#outbox[0];
    if (message.state === 'queued') {
      if (this.#buffered + message.bytes > BUFFER_BYTES) return;
      this.#buffered += message.bytes;
      message.state = 'buffered';
    }
    this.#busy = true;
    if (message.turn) message.turn.request(() => this.#transmit());
    else this.#transmit();
  }

  #transmit(): void {
    const { bytes } = this.#outbox[0];
    const left = (): void => this.#left();
    if (bytes > 0 && this.route.ports.length > 0) this.bandwidth.start(this.route, bytes, left);
    else this.agenda.at(this.agenda.now, left);
  }

  #left(): void {
    const message = this.#outbox.shift()!;
    const { turn, paysLatency } = message;
    const arrival = this.agenda.now + (paysLatency ? this.route.latencySeconds : 0);
    this.#lastArrival = Math.max(this.#lastArrival, arrival);
    this.agenda.at(this.#lastArrival, () => message.onArrived());
    this.#busy = false;
    turn?.release();
    message.onLeft();
    this.#next();
  }
}
