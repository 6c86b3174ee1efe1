// TCP goes on for many minutes on a path that drops everything, and for ever behind a proxy that
// has stopped. So a sender that hears nothing back asks its peer how many bytes have arrived.
// A sender that has left cannot ask, but then the end of its stream must arrive.
import type { Failure } from '../../common/failure.js';
import type { Route } from '../../common/member.js';
import { type ChannelTraffic, isReport, type Observer, type TrafficSample } from '../report.js';
import { AFTER_LEAVING, BOTH_ALIVE, lostConnection } from './absence.js';

/** A sample is taken every tenth of the heartbeat limit. */
const STUCK_SAMPLES = 5;

interface Watch {
  /** Per connection: the bytes that are known to have arrived. */
  readonly arrived: number[];
  /** Per connection: how many of the peer's samples in a row have shown that count. */
  readonly stuck: number[];
  /** This end's counts of bytes received, at its last sample. */
  heard: string;
  /** How many samples in a row have shown them, while a call waited and the peer had left. */
  orphaned: number;
  /** The peer's last sample that was counted. */
  sequence: number;
}

export class StalledChannels {
  #latest: TrafficSample = { sequence: 0, channels: {} };
  readonly #watches = new Map<string, Watch>();

  constructor(private readonly observer: Observer) {}

  /** Takes this rank's next sample, and gives the peers to `check`. */
  note(sample: TrafficSample): Set<number> {
    this.#latest = sample;
    const peers = new Set<number>();
    for (const [name, { peer, planes, corrupt }] of Object.entries(sample.channels)) {
      const watch = this.#watches.get(name) ?? {
        arrived: [],
        stuck: [],
        heard: '',
        orphaned: 0,
        sequence: 0,
      };
      this.#watches.set(name, watch);
      const heard = planes.map(({ received }) => received).join();
      const owed = planes.some(({ sent }, i) => sent > (watch.arrived[i] ?? 0));
      const silent = watch.heard === heard || planes.every(({ received }) => received === 0);
      const left = this.observer.departures.has(peer);
      watch.orphaned = left && watch.heard === heard && this.#needs(peer) ? watch.orphaned + 1 : 0;
      watch.heard = heard;
      if (corrupt || (left ? watch.orphaned >= STUCK_SAMPLES : owed && silent)) peers.add(peer);
      else watch.stuck.length = 0;
    }
    return peers;
  }

  /** The latest sample, cut down to the channels to `peer`. */
  sampleFor(peer: number): TrafficSample {
    const channels = Object.entries(this.#latest.channels).filter(([, each]) => each.peer === peer);
    return { ...this.#latest, channels: Object.fromEntries(channels) };
  }

  /** Those of the channels to `peer`, if any runs on TCP. */
  routesTo(peer: number): readonly Route[] | undefined {
    return Object.values(this.sampleFor(peer).channels).at(0)?.routes;
  }

  async check(peer: number): Promise<Failure | undefined> {
    const { directory } = this.observer;
    const ours = Object.entries(this.sampleFor(peer).channels);
    const damaged = ours.find(([, { corrupt }]) => corrupt)?.[1].routes;
    if (damaged) {
      const why = `${BOTH_ALIVE} A record was changed, repeated or cut on its way, and was not used.`;
      return lostConnection(directory, peer, damaged, damaged, why);
    }
    if (this.observer.departures.has(peer)) {
      for (const [name, { planes, routes }] of ours) {
        // A plane that works may have more waiting, behind the stripe that is missing.
        const lost = routes.filter((_, i) =>
          planes.some(({ received }, at) => at % routes.length === i && received >= 0),
        );
        if (this.#watches.get(name)!.orphaned < STUCK_SAMPLES || lost.length === 0) continue;
        return lostConnection(directory, peer, lost, routes, AFTER_LEAVING);
      }
      return undefined;
    }
    const answer = await this.observer.ask(peer, { trafficFrom: directory.spec.rank });
    const theirs = isReport(answer) ? answer.traffic : undefined;
    for (const [name, channel] of theirs ? ours : []) {
      const lost = this.#compare(name, channel, theirs!);
      const why = `${BOTH_ALIVE} Its data no longer arrives: check firewalls and the MTU.`;
      if (lost.length > 0) return lostConnection(directory, peer, lost, channel.routes, why);
    }
    return undefined;
  }

  #needs(peer: number): boolean {
    const { started, finished, waits } = this.observer.recorder;
    return started > finished || waits.transfers('pending').some((each) => each.peer === peer);
  }

  #compare(name: string, { planes, routes }: ChannelTraffic, theirs: TrafficSample): Route[] {
    const watch = this.#watches.get(name)!;
    if (!(name in theirs.channels) || theirs.sequence === watch.sequence) return [];
    watch.sequence = theirs.sequence;
    const lost = new Set<Route>();
    theirs.channels[name].planes.forEach(({ received }, i) => {
      const stuck = received >= 0 && received < planes[i].sent;
      watch.stuck[i] = stuck ? 1 + (received === watch.arrived[i] ? (watch.stuck[i] ?? 0) : 0) : 0;
      watch.arrived[i] = received;
      if (watch.stuck[i] >= STUCK_SAMPLES) lost.add(routes[i % routes.length]);
    });
    return [...lost];
  }
}
