// TCP between simulated ranks. A cut holds data back, and loses it if its sender ends meanwhile.
import { OUTSIDE, scheduler } from './scheduler.js';

const END = 'end';

export class Socket {
  peer!: Socket;
  readonly #inbox: string[] = [];
  readonly #unsent: string[] = [];
  #closed = false;
  #arrivesAt = 0;
  #wake: (() => void) | undefined;

  constructor(readonly rank: number) {}

  send(message: object) {
    const text = Buffer.isBuffer(message) ? message.toString('utf8', 4) : JSON.stringify(message);
    if (!this.#closed) this.#unsent.push(text);
    this.flush();
  }

  async next() {
    while (this.#inbox.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
    if (this.#inbox[0] === END) throw new Error('the connection ended');
    return JSON.parse(this.#inbox.shift()!);
  }

  finish() {
    if (this.#closed) return;
    this.#closed = true;
    this.#unsent.splice(0, Infinity, END);
    this.#receive(END);
    this.flush();
  }

  close() {
    this.finish();
  }

  flush() {
    if (network.isCut(this.rank, this.peer.rank)) return;
    for (const text of this.#unsent.splice(0)) {
      this.#arrivesAt = Math.max(this.#arrivesAt, scheduler.now + network.latency()) + 0.001;
      const deliver = () => this.peer.#receive(text);
      scheduler.after(this.#arrivesAt - scheduler.now, deliver, this.peer.rank);
    }
    if (this.#closed) network.sockets.delete(this);
  }

  #receive(text: string) {
    this.#inbox.push(text);
    this.#wake?.();
  }
}

class Network {
  readonly sockets = new Set<Socket>();
  readonly listeners = new Map<number, (socket: Socket) => void>();
  isCut: (from: number, to: number) => boolean = () => false;
  latency = () => 1;
  #onHeal: (() => void)[] = [];

  cut(isCut: Network['isCut']) {
    this.isCut = isCut;
    for (const socket of this.sockets) socket.flush();
    for (const retry of this.#onHeal.splice(0)) retry();
  }

  kill(rank: number) {
    scheduler.dead.add(rank);
    for (const socket of this.sockets) if (socket.rank === rank) socket.finish();
  }

  reset() {
    this.sockets.clear();
    this.#onHeal = [];
    this.isCut = () => false;
  }

  /** A stopped rank does not finish the handshake until it is continued. */
  dial(to: number, signal: AbortSignal) {
    const from = scheduler.rank;
    return new Promise<Socket | 'refused' | 'aborted'>((resolve) => {
      if (signal.aborted) return resolve('aborted');
      signal.addEventListener('abort', () => resolve('aborted'));
      const attempt = () => {
        if (signal.aborted || scheduler.dead.has(from)) return;
        if (this.isCut(from, to)) return void this.#onHeal.push(attempt);
        if (scheduler.dead.has(to)) return void scheduler.after(0, () => resolve('refused'), from);
        const [near, far] = [new Socket(from), new Socket(to)];
        [near.peer, far.peer] = [far, near];
        this.sockets.add(near).add(far);
        const greet = () => (far.send({}), this.listeners.get(to)!(far));
        scheduler.after(0, greet, to);
        const greeted = () => (signal.aborted ? near.close() : resolve(near));
        near.next().then(greeted, () => (near.close(), attempt()));
      };
      scheduler.after(this.latency(), attempt, OUTSIDE);
    });
  }
}

export const network = new Network();
