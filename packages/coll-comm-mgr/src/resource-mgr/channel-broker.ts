import {
  Channel,
  type ChannelOffer,
  type ChannelSupport,
  DialError,
  type Log,
  NoTransport,
  type ThreadOffer,
} from '@hcomm/base-comm/internal';
import type { Failure } from '../common/failure.js';
import type { Route } from '../common/member.js';
import type { Directory, GroupSpec } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import type { ChannelTraffic, Symptom } from '../dfx/report.js';
import { LinkProbes } from './links.js';
import type { ThreadPeers } from './thread-peers.js';

/**
 * Collectives, sends, receives and the messages of each direction have their own channel to a peer,
 * so none blocks another. Only collectives that read or write a peer's memory pay for a channel that can.
 */
export type Lane = 'collective' | 'one-sided' | 'send' | 'recv' | 'outbox' | 'inbox';

/** The channels that carry data one way, by their kind: the dialler's lane, and the acceptor's. */
const ONE_WAY: Record<string, readonly Lane[]> = {
  transfer: ['send', 'recv'],
  message: ['outbox', 'inbox'],
};

const kindOf = (lane: Lane): string =>
  Object.keys(ONE_WAY).find((kind) => ONE_WAY[kind].includes(lane)) ?? lane;

const RING_BYTES = { least: 16 * 1024, most: 256 * 1024 };
const SAMPLES_PER_HEARTBEAT_LIMIT = 10;

/** The sender dials a one-way channel, so that a send needs no receive. Otherwise the lower rank does. */
const dials = (rank: number, lane: Lane, peer: number): boolean =>
  kindOf(lane) === lane ? rank < peer : lane === ONE_WAY[kindOf(lane)][0];

/** The same at both ends: "group/kind/dialler/acceptor". */
function channelName({ id, rank }: GroupSpec, lane: Lane, peer: number): string {
  const ends = dials(rank, lane, peer) ? [rank, peer] : [peer, rank];
  return [id, kindOf(lane), ...ends].join('/');
}

export const groupOfChannel = (name: string): string => name.split('/')[0];

/** This rank's end of a channel. With `crossThread` it is the same on every thread that asks for it. */
export function channelEnd(
  spec: GroupSpec,
  support: ChannelSupport,
  lane: Lane,
  peer: number,
): Channel {
  const key = `${channelName(spec, lane, peer)}@${spec.rank}`;
  return new Channel(support, {
    key,
    oneSided: lane === 'one-sided',
    eager: lane !== 'collective',
  });
}

interface Entry {
  readonly channel: Channel;
  readonly peer: number;
  readonly dialled: boolean;
}

export interface BrokerEvents {
  /** A channel cannot be opened, whatever its peer does. */
  fail(failure: Failure): void;
  explain(symptom: Symptom): void;
  /** A peer has begun to send messages. */
  sender(peer: number): void;
}

/**
 * Connects one communicator's channels when they are first needed. It runs on the control thread,
 * or on the rank's own where channels cannot cross threads.
 */
export class ChannelBroker {
  readonly #entries = new Map<string, Entry>();
  readonly #departed = new Set<number>();
  readonly #links = new Map<number, readonly Route[]>();
  readonly #probes: LinkProbes;
  #sampler: NodeJS.Timeout | undefined;
  #samples = 0;
  #closed = false;

  constructor(
    private readonly directory: Directory,
    private readonly config: Config,
    private readonly log: Log,
    private readonly events: BrokerEvents,
    private readonly threadPeers?: ThreadPeers,
  ) {
    this.#probes = new LinkProbes(directory, config.heartbeatTimeoutMs, log);
  }

  /** `links` are the rank graph's to `peer`. */
  open(lane: Lane, peer: number, links?: readonly Route[]): Channel {
    const { spec } = this.directory;
    if (links) this.#links.set(peer, links);
    const name = channelName(spec, lane, peer);
    const known = this.#entries.get(name);
    if (known) return known.channel;
    const channel = channelEnd(spec, this.config.channels, lane, peer);
    const dialled = dials(spec.rank, lane, peer);
    this.#entries.set(name, { channel, peer, dialled });
    if (this.#closed) channel.close();
    else if (this.threadPeers?.addresses.has(peer)) this.#openToThread(lane, peer, channel);
    else if (dialled) this.#report(lane, peer, channel, this.#connect(channel, name, peer));
    else if (this.#departed.has(peer)) channel.abandon();
    return channel;
  }

  accept(offer: ChannelOffer | ThreadOffer): void {
    const [, kind, dialler] = offer.name.split('/');
    const lane =
      kind === 'collective' || kind === 'one-sided' ? kind : kind === 'message' ? 'inbox' : 'recv';
    const peer = Number(dialler);
    const expected = offer.name === channelName(this.directory.spec, lane, peer);
    if (this.#closed || !expected || !(peer < this.directory.size)) return offer.decline();
    const channel = this.open(lane, peer);
    if ('attach' in offer) offer.attach(channel);
    else this.#report(lane, peer, channel, channel.accept(offer));
    if (lane === 'inbox') this.events.sender(peer);
  }

  /** A socket that this rank dials is left alone: its last message may still be on the way. */
  peerLeft(rank: number): void {
    const isThread = this.threadPeers?.addresses.has(rank);
    if (isThread) this.threadPeers!.endpoint.deliver();
    this.#departed.add(rank);
    for (const { channel, peer, dialled } of this.#entries.values()) {
      if (peer === rank && (isThread || !dialled)) channel.abandon();
    }
  }

  /** Tells the monitor what the channels on TCP have carried. */
  sample(): void {
    const channels: Record<string, ChannelTraffic> = {};
    for (const [name, { channel, peer }] of this.#closed ? [] : this.#entries) {
      const [planes, { corrupt }] = [channel.traffic(), channel];
      if (channel.addresses.length === 0 || (planes.length === 0 && !corrupt)) continue;
      const routes = channel.addresses.map((ends) => {
        const link = this.#links.get(peer)?.find(({ near }) => near === ends.near);
        return { ...ends, plane: link?.plane ?? 0 };
      });
      channels[name] = { peer, routes, planes, corrupt };
    }
    this.events.explain({ kind: 'traffic', sample: { sequence: ++this.#samples, channels } });
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#sampler);
    this.#probes.close();
    for (const { channel } of this.#entries.values()) channel.close();
  }

  async #connect(channel: Channel, name: string, peer: number): Promise<string> {
    return channel.connect({
      name,
      routes: await this.#probes.routesTo(peer, this.#links.get(peer) ?? []),
      ringBytes: this.directory.spec.localRanks.includes(peer) ? this.#ringBytes() : undefined,
    });
  }

  #openToThread(lane: Lane, peer: number, channel: Channel): void {
    const { endpoint, addresses } = this.threadPeers!;
    const { spec } = this.directory;
    if (this.#departed.has(peer)) return channel.abandon();
    if (!dials(spec.rank, lane, peer)) endpoint.expect(addresses.get(peer)!);
    else
      endpoint.dial(
        channel,
        addresses.get(peer)!,
        channelName(spec, lane, peer),
        this.#ringBytes(),
      );
    this.log('info', `The ${lane} channel to rank ${peer} uses shared memory.`);
  }

  /** Half of the staging memory is for channels. Each has two rings, and a buffer pool as large as one. */
  #ringBytes(): number {
    const { world, spec } = this.directory;
    const share = Math.max(world.bufferBytes / (6 * spec.localRanks.length), RING_BYTES.least);
    return Math.min(2 ** Math.floor(Math.log2(share)), RING_BYTES.most);
  }

  #noTransport(peer: number, { message }: NoTransport): Failure {
    const { directory } = this;
    const pair = [directory.spec.rank, peer].sort((a, b) => a - b);
    const [one, other] = pair.map((rank) => directory.describe(rank));
    return {
      code: 'HCCL_E_PARA',
      message: `No channel can be opened between ${one} and ${other}: ${message}. Add tcp to HCCL_TRANSPORTS on both.`,
      worldRanks: pair.map((rank) => directory.spec.worldRanks[rank]),
    };
  }

  #report(lane: Lane, peer: number, channel: Channel, connecting: Promise<string>): void {
    const { spec } = this.directory;
    connecting.then(
      (transport) => {
        this.log('info', `The ${lane} channel to rank ${peer} uses ${transport}.`);
        for (const why of channel.passedOver) this.log('info', `To rank ${peer}, ${why}.`);
        if (transport !== 'TCP' || this.#closed) return;
        const periodMs = this.config.heartbeatTimeoutMs / SAMPLES_PER_HEARTBEAT_LIMIT;
        this.#sampler ??= setInterval(() => this.sample(), Math.min(periodMs, 2 ** 30)).unref();
      },
      (error: Error) => {
        this.log('info', `The ${lane} channel to rank ${peer} did not open: ${error.message}.`);
        if (error instanceof NoTransport) return this.events.fail(this.#noTransport(peer, error));
        const local =
          error instanceof DialError ? error.failure === 'local' : /^dup:/.test(error.message);
        if (!local) {
          if (error instanceof DialError && !this.#closed)
            this.events.explain({ kind: 'unreachable', peer, tried: error.message });
          return;
        }
        this.events.fail({
          code: 'HCCL_E_SYSCALL',
          message:
            `No channel can be opened on ${this.directory.describe(spec.rank)}: ${error.message}. ` +
            'Raise its limit with `ulimit -n`, or destroy communicators that are no longer used.',
          worldRanks: [spec.worldRanks[spec.rank]],
        });
      },
    );
  }
}
