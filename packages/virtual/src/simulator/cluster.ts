import { refuse } from '@hcomm/plugin-api/internal';
import { Agenda } from './agenda.js';
import { Bandwidth } from './bandwidth.js';
import { Channel, type Message } from './channel.js';
import type { Observer } from './events.js';
import type { Network } from './network.js';
import type { ScriptTask } from './script.js';
import type { Thread } from './thread.js';
import type { Turn } from './turns.js';

export const ASK_VERIFIER = 'The verifier (hccl verify) says where the programs are wrong.';

/** A receive that has started. */
interface Receive {
  readonly thread: Thread;
  readonly bytes: number;
  readonly seconds: number;
  missing: number;
}

/** Sends and receives pair up in order, so only one of the lists has entries. */
interface Lane {
  readonly channel: Channel;
  readonly sends: Send[];
  readonly receives: Receive[];
}

interface Notify {
  records: number;
  readonly waiters: Thread[];
}

class Send implements Message {
  state: Message['state'] = 'queued';
  #receive: Receive | undefined;
  #arrived = false;
  readonly #issuedAt: number;

  constructor(
    readonly thread: Thread,
    readonly bytes: number,
    readonly paysLatency: boolean,
    readonly turn: Turn | undefined,
    private readonly cluster: Cluster,
  ) {
    this.#issuedAt = cluster.agenda.now;
  }

  pairWith(receive: Receive): void {
    if (receive.bytes !== this.bytes) {
      refuse(
        `Rank ${this.thread.rank} sends ${this.bytes} bytes where rank ${receive.thread.rank} ` +
          `expects ${receive.bytes}. ${ASK_VERIFIER}`,
      );
    }
    this.#receive = receive;
    if (this.#arrived) this.#deliver(receive);
  }

  onLeft(): void {
    this.thread.finishTask();
  }

  onArrived(): void {
    this.#arrived = true;
    if (this.#receive) this.#deliver(this.#receive);
  }

  #deliver(receive: Receive): void {
    const { agenda, observer } = this.cluster;
    observer.onMessage?.({
      from: { rank: this.thread.rank, thread: this.thread.index, time: this.#issuedAt },
      to: { rank: receive.thread.rank, thread: receive.thread.index, time: agenda.now },
      bytes: this.bytes,
    });
    if (--receive.missing === 0) receive.thread.finishAfter(receive.seconds);
  }
}

/** Gives each kind of task its duration. */
export class Cluster {
  readonly agenda = new Agenda();
  messages = 0;
  bytes = 0;
  readonly #bandwidth = new Bandwidth(this.agenda);
  readonly #lanes = new Map<number, Lane>();
  /** One-sided accesses and notifies keep their order, apart from sends. */
  readonly #accessChannels = new Map<number, Channel>();
  readonly #appliesUntil = new Map<number, number>();
  readonly #notifies = new Map<string, Notify>();

  constructor(
    private readonly size: number,
    private readonly network: Network,
    /** Bytes per second, by rank. */
    private readonly reduceRates: readonly number[],
    readonly latencyPerWindow: boolean,
    readonly observer: Observer,
  ) {}

  run(threads: readonly Thread[]): void {
    for (const thread of threads) this.agenda.at(0, thread.advance);
    this.agenda.run(() => this.#bandwidth.settle());
  }

  /** The sender of a message that no receive took. */
  strandedSender(): number | undefined {
    for (const { sends } of this.#lanes.values()) if (sends[0]) return sends[0].thread.rank;
    return undefined;
  }

  start(thread: Thread, task: ScriptTask, bytes: number, paysLatency: boolean): void {
    const { rank } = thread;
    const peer = task.peers[0];
    const seconds =
      (bytes * task.reductions) / this.reduceRates[task.kind === 'write' ? peer : rank];
    switch (task.kind) {
      case 'send':
        return this.#send(thread, task, bytes, paysLatency);
      case 'fold':
        return this.#receive({ thread, bytes, seconds, missing: task.peers.length }, task.peers);
      case 'write':
        // The peer reduces what arrives before it applies anything that follows.
        this.#access(rank, peer, bytes, () => this.#apply(rank, peer, seconds), thread.finishTask);
        return;
      case 'read':
      case 'fence': {
        const reply = (): void =>
          this.#access(peer, rank, bytes, () => thread.finishAfter(seconds));
        return this.#access(rank, peer, 0, () => this.#apply(rank, peer, 0, reply));
      }
      case 'channelNotifyRecord': {
        const record = (): void => this.#record(`${rank} ${peer} ${task.notify}`, rank);
        this.#access(rank, peer, 0, () => this.#apply(rank, peer, 0, record));
        return thread.finishAfter(0);
      }
      case 'channelNotifyWait':
        return this.#wait(`${peer} ${rank} ${task.notify}`, thread);
      case 'threadNotifyRecord':
        this.#record(`${rank} ${task.notify}`, undefined);
        return thread.finishAfter(0);
      case 'threadNotifyWait':
        return this.#wait(`${rank} ${task.notify}`, thread);
    }
  }

  #send(thread: Thread, { peers, fansOut }: ScriptTask, bytes: number, paysLatency: boolean): void {
    const { channel, sends, receives } = this.#lane(thread.rank, peers[0]);
    const turn = fansOut ? thread.turnAt(channel.route.ports[0]) : undefined;
    const send = new Send(thread, bytes, paysLatency, turn, this);
    this.messages++;
    this.bytes += bytes;
    const receive = receives.shift();
    if (receive) {
      receive.thread.noteWait(thread.rank);
      send.pairWith(receive);
      send.state = 'wanted';
    } else {
      sends.push(send);
    }
    channel.post(send);
  }

  #receive(receive: Receive, peers: readonly number[]): void {
    const { thread } = receive;
    if (peers.length === 0) thread.finishAfter(receive.seconds);
    for (const peer of peers) {
      const { channel, sends, receives } = this.#lane(peer, thread.rank);
      const send = sends.shift();
      if (!send) {
        receives.push(receive);
        continue;
      }
      if (send.state === 'queued') send.thread.noteWait(thread.rank);
      send.pairWith(receive);
      channel.want(send);
    }
  }

  #access(from: number, to: number, bytes: number, onArrived: () => void, onLeft = ignore): void {
    const key = from * this.size + to;
    let channel = this.#accessChannels.get(key);
    if (!channel) this.#accessChannels.set(key, (channel = this.#open(from, to)));
    if (bytes > 0) this.messages++;
    this.bytes += bytes;
    const state = 'wanted';
    channel.post({ bytes, paysLatency: true, turn: undefined, state, onLeft, onArrived });
  }

  #apply(from: number, to: number, seconds: number, then = ignore): void {
    const key = from * this.size + to;
    const done = Math.max(this.#appliesUntil.get(key) ?? 0, this.agenda.now) + seconds;
    this.#appliesUntil.set(key, done);
    this.agenda.at(done, then);
  }

  #record(key: string, by: number | undefined): void {
    const notify = this.#notify(key);
    const waiter = notify.waiters.shift();
    if (!waiter) return void notify.records++;
    if (by !== undefined) waiter.noteWait(by);
    waiter.finishAfter(0);
  }

  #wait(key: string, thread: Thread): void {
    const notify = this.#notify(key);
    if (notify.records === 0) return void notify.waiters.push(thread);
    notify.records--;
    thread.finishAfter(0);
  }

  #notify(key: string): Notify {
    if (!this.#notifies.has(key)) this.#notifies.set(key, { records: 0, waiters: [] });
    return this.#notifies.get(key)!;
  }

  #lane(from: number, to: number): Lane {
    const key = from * this.size + to;
    let lane = this.#lanes.get(key);
    if (lane) return lane;
    this.#lanes.set(key, (lane = { channel: this.#open(from, to), sends: [], receives: [] }));
    return lane;
  }

  #open(from: number, to: number): Channel {
    return new Channel(this.network.route(from, to), this.agenda, this.#bandwidth);
  }
}

const ignore = (): void => undefined;
