import type { Launch } from '@hcomm/base-comm/internal';
import type { SendVerdict } from '../dfx/diagnosis/wait-graph.js';
import type { Call, CallHost } from './call.js';

/** One send of any size is copied. Further ones are while all the copies fit this. */
const MOST_BUFFERED_BYTES = 128 * 2 ** 20;
/** What a small send costs to keep. */
const LEAST_BYTES = 4096;

interface Send {
  readonly call: Call;
  readonly launch: Launch;
  readonly bytes: number;
}

interface Peer {
  /** Those that still use the caller's array. */
  readonly direct: Set<Send>;
  readonly buffered: Set<Send>;
  /** A send was copied, and none has ended since. */
  inCycle: boolean;
}

/** Breaks a cycle of waiting ranks: a send ends for its caller, and goes on from a copy. */
export class BufferedSends {
  /** The peers that such a send never reached. */
  readonly lost = new Set<number>();
  readonly #peers = new Map<number, Peer>();
  #bytes = 0;
  #warned = false;
  #onFlushed: (() => void) | undefined;

  constructor(
    private readonly host: CallHost,
    private readonly warn: (message: string) => void,
  ) {}

  /** The peers that have not received such a send yet. */
  get owed(): number[] {
    return [...this.#peers].flatMap(([rank, { buffered }]) => (buffered.size > 0 ? [rank] : []));
  }

  track(rank: number, call: Call, launch: Launch, bytes: number): void {
    const peer = this.#peers.get(rank) ?? {
      direct: new Set(),
      buffered: new Set(),
      inCycle: false,
    };
    const send = { call, launch, bytes: Math.max(bytes, LEAST_BYTES) };
    this.#peers.set(rank, peer);
    peer.direct.add(send);
    call.onSettled = () => {
      peer.inCycle = false;
      peer.direct.delete(send);
      if (!peer.buffered.delete(send)) return;
      if (!launch.settled || launch.fault) this.lost.add(rank);
      if ((this.#bytes -= send.bytes) === 0) this.#onFlushed?.();
    };
    // The cycle that held up the last send probably holds up this one too.
    if (peer.inCycle) this.host.explain({ kind: 'stalledSend', peer: rank });
  }

  onStuck(rank: number, verdict: SendVerdict): void {
    this.host.collect();
    const peer = this.#peers.get(rank)!;
    if (verdict === 'unwanted') return peer.buffered.forEach(({ call }) => call.settle());
    for (const send of peer.direct) {
      if (!send.call.awaited || this.#onFlushed) continue;
      if (!this.#copy(send)) return this.#warnOfLimit(rank);
      peer.inCycle = true;
      peer.direct.delete(send);
      peer.buffered.add(send);
      this.#bytes += send.bytes;
      send.call.returnEarly();
    }
  }

  /** Resolves once each copy is delivered or lost. */
  flush(): Promise<void> | undefined {
    if (this.#bytes === 0) return undefined;
    for (const { buffered } of this.#peers.values()) {
      for (const { call } of buffered) call.setAwaited(true);
    }
    return new Promise((resolve) => (this.#onFlushed = resolve));
  }

  #copy({ launch, bytes }: Send): boolean {
    if (this.#bytes > 0 && this.#bytes + bytes > MOST_BUFFERED_BYTES) return false;
    try {
      launch.copyInputs();
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  #warnOfLimit(rank: number): void {
    if (this.#warned) return;
    this.#warned = true;
    this.warn(
      `A send to rank ${rank} waits in a cycle, and there is no room for its copy beside ` +
        `${Math.round(this.#bytes / 2 ** 20)} MiB of earlier ones. Start the sends and receives ` +
        'together, with Promise.all or batchSendRecv.',
    );
  }
}
