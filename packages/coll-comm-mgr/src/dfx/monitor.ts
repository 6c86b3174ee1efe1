import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, Log } from '@hcomm/base-comm/internal';
import { runningMs } from '../common/clock.js';
import { type Failure, failureOf } from '../common/failure.js';
import { capitalised, duration, listOf } from '../common/phrases.js';
import type { Directory } from '../common/world.js';
import { Diagnoses } from './diagnoses.js';
import {
  death,
  diagnoseClosed,
  diagnoseDeparture,
  diagnoseLostLink,
  diagnoseQuiet,
  hasMet,
  unreachable,
} from './diagnosis/absence.js';
import { diagnoseDelay } from './diagnosis/delay.js';
import {
  diagnoseCalls,
  diagnoseMessage,
  diagnoseTransfer,
  unknownDisagreement,
} from './diagnosis/mismatch.js';
import type { FlightRecorder } from './flight-recorder.js';
import { leaseClock, Leases } from './recovery/leases.js';
import { type ControlLink, type LinkRequest, neighboursOf, Overlay } from './overlay.js';
import { departureOf, RankState } from './rank-state.js';
import {
  type Activity,
  blame,
  type Departure,
  isReport,
  type Report,
  type Symptom,
} from './report.js';
import type { LastVote, Vote } from './recovery/votes.js';
import { StalledSends } from './diagnosis/stalled-sends.js';
import { diagnoseSend, type SendVerdict } from './diagnosis/wait-graph.js';
import type { Subject } from './waits.js';

interface Beat {
  readonly type: 'beat';
  /** The last call in the sender's log, and the hash of all up to it. */
  readonly started: number;
  readonly chain: number;
  /** Asks for a lease from this reading of the sender's clock. */
  readonly at: number;
  /** Grants one until this reading of the receiver's. */
  readonly lease?: number;
  readonly vote?: Vote;
  readonly wantsReply?: boolean;
}

export type Gossip =
  | Beat
  | { type: 'death'; last: LastVote }
  | { type: 'farewell'; report: Report }
  | { type: 'departures'; departures: Departure[] }
  | { type: 'crashing'; exitCode: number }
  | { type: 'failure'; failure: Failure };

export interface MonitorEvents {
  onFailure(failure: Failure): void;
  /** It will open no more channels. */
  onDeparture(rank: number): void;
  /** The sends to `peer` will not end as things stand. */
  onStuckSend(peer: number, verdict: SendVerdict): void;
  /** This rank's, in all its communicators. */
  activities(): Activity[];
}

/** Departures come in crowds at the end of a job, so they are passed on in batches. */
const GOSSIP_DELAY_MS = 20;
const REPAIR_DELAY_MS = 300;
/** Lets peers finish a call that a crashed rank finished, and its launcher see it end first. */
const CRASH_GRACE_MS = 200;
/** How long a leaving rank waits for its neighbours to reach its last call. */
const LAST_CHECK_MS = 1000;
/** A lease outlasts the heartbeat limit by the beats that asking for it and renewing it take. */
const LEASE_BEATS = 4;
/** Lets a rank that could not dial this one say what it tried. */
const DIALLER_GRACE_MS = 2000;
const POLL_MS = 10;

/**
 * Watches one communicator for one rank, on the control thread. Its links outlast a failure, because
 * `shrink` needs witnesses of later deaths.
 */
export class Monitor extends RankState {
  readonly #overlay: Overlay<Gossip>;
  readonly #ticker: NodeJS.Timeout;
  readonly #diagnoses = new Diagnoses(this);
  /** The latest call that each neighbour is known to have made. */
  readonly #reached = new Map<number, Pick<Beat, 'started' | 'chain'>>();
  readonly #exitCodes = new Map<number, number>();
  /** Ranks that are gone, but whether they left or died is not known. */
  readonly #vanished = new Set<number>();
  /** Ranks to which a link has ended. */
  readonly #severed = new Set<number>();
  /** Ranks to which a channel could not be dialled, and where that was tried. */
  readonly #undialled = new Map<number, string>();
  readonly #stalledSends = new StalledSends(this.recorder.waits);
  readonly #unsaid: Departure[] = [];
  #repairTimer: NodeJS.Timeout | undefined;
  #closed = false;
  #wake: (() => void) | undefined;

  constructor(
    directory: Directory,
    recorder: FlightRecorder,
    heartbeatTimeoutMs: number,
    private readonly log: Log,
    private readonly events: MonitorEvents,
    /** The communicator that this one was shrunk from. */
    predecessor?: Monitor,
  ) {
    const leases = new Leases(
      heartbeatTimeoutMs + LEASE_BEATS * directory.world.heartbeatMs,
      neighboursOf(directory).map((rank) => directory.spec.worldRanks[rank]),
      predecessor?.leases,
    );
    super(directory, recorder, heartbeatTimeoutMs, leases, () => events.activities());
    this.#overlay = new Overlay(directory, {
      onOpen: (link) => this.#greet(link),
      onMessage: (link, message) => this.#hear(link, message),
      onEnd: (link) => this.#lose(link),
    });
    this.#ticker = setInterval(() => this.#tick(), directory.world.heartbeatMs);
  }

  get over(): boolean {
    return this.#closed || this.failure !== undefined;
  }

  isLinked(rank: number): boolean {
    const open = (link: ControlLink): boolean =>
      link.rank === rank && link.connection !== undefined;
    return !this.#severed.has(rank) && [...this.#overlay.links].some(open);
  }

  accept(connection: Connection, request: LinkRequest): void {
    this.#overlay.accept(connection, request);
  }

  /** Resolves once every link is up, or with the failure. A rank may then exit at any time. */
  async ready(timeoutMs: number): Promise<void> {
    for (const began = runningMs(); !this.over; await this.#news(REPAIR_DELAY_MS)) {
      const missing = this.#activeLinks().filter((link) => !link.leased && !link.spare);
      if (missing.length === 0) return;
      const graceMs = missing.every(({ rank }) => rank < this.directory.spec.rank)
        ? DIALLER_GRACE_MS
        : 0;
      if (runningMs() - began < timeoutMs + graceMs) continue;
      const ranks = [...new Set(missing.map(({ rank }) => rank))];
      const stranger = ranks.find((rank) => !hasMet(this.directory, rank));
      if (stranger !== undefined) return this.fail(unreachable(this.directory, stranger));
      const who = capitalised(listOf(ranks.map((rank) => this.directory.describe(rank))));
      const message = `${who} did not connect within ${duration(timeoutMs)}. Check the firewall and HCCL_SOCKET_IFNAME, or raise HCCL_CONNECT_TIMEOUT.`;
      this.fail(blame(this.directory, 'HCCL_E_TIMEOUT', ranks, message));
    }
  }

  /** Neighbours hear it before this rank's own thread does, and so before it can exit. */
  fail(failure: Failure): void {
    if (this.over) return;
    this.failure = failure;
    this.#overlay.tellAll({ type: 'failure', failure });
    this.#wake?.();
    this.events.onFailure(failure);
  }

  explain(symptom: Symptom): void {
    if (symptom.kind === 'afterDeparture') return this.#checkDepartures();
    if (symptom.kind === 'stalledSend') return this.#checkSend(symptom.peer);
    if (symptom.kind === 'messagesEnded') return this.#checkMessages(symptom.peer);
    if (symptom.kind === 'traffic') {
      for (const peer of this.channels.note(symptom.sample))
        this.#diagnoses.start(`traffic ${peer}`, () => this.channels.check(peer));
      return;
    }
    if (symptom.kind === 'unreachable')
      return void this.#undialled.set(symptom.peer, symptom.tried);
    const { subject } = symptom;
    if (symptom.kind === 'closed') {
      this.#diagnoses.start('closed', () => this.#explainClosed(subject, symptom.peer));
    } else if (symptom.kind === 'mismatch') {
      this.#diagnoses.startStaggered('message', () =>
        typeof subject === 'number'
          ? diagnoseMessage(this, subject, symptom.fault)
          : diagnoseTransfer(this, symptom.hash, symptom.fault),
      );
    } else {
      this.#diagnoses.startStaggered(symptom.kind, async () => {
        const failure = await diagnoseDelay(this, subject, symptom.waitedMs);
        if (symptom.kind === 'overdue') return failure;
        if (!this.over) this.log('warn', failure.message);
        return undefined;
      });
    }
  }

  checkSends(): void {
    for (const peer of this.#stalledSends.poll()) this.#checkSend(peer);
  }

  announceCrash(exitCode: number): void {
    this.#overlay.tellAll({ type: 'crashing', exitCode });
  }

  /** Says goodbye. On the way it compares this rank's last call with its neighbours'. */
  async leave(): Promise<void> {
    this.left = true;
    this.#passOnDepartures();
    this.#overlay.tellAll({ type: 'farewell', report: this.farewell() });
    const deadline = performance.now() + LAST_CHECK_MS;
    for (let asked = performance.now(); !this.over && asked < deadline; await this.#news(POLL_MS)) {
      const { started } = this.recorder;
      const behind = this.#activeLinks().filter(
        ({ rank, up }) => up && (this.#reached.get(rank)?.started ?? 0) < started,
      );
      if (behind.length === 0 || this.recorder.finished < started) break;
      if (performance.now() - asked < POLL_MS) continue;
      asked = performance.now();
      for (const link of behind) this.#beat(link, true);
    }
    await this.#compareLast();
    // A rank that no link has reached would take this one's end for a death. It asks at each beat.
    if (this.failure?.code === 'HCCL_E_TCP_CONNECT')
      await sleep(3 * this.directory.world.heartbeatMs);
    this.#passOnDepartures();
    this.#closed = true;
    clearInterval(this.#ticker);
    clearTimeout(this.#repairTimer);
    this.#overlay.close();
    this.#wake?.();
  }

  protected noteDeath(last: LastVote): void {
    const { lastVotes } = this.shrinker;
    if (lastVotes.has(last.rank)) return;
    lastVotes.set(last.rank, last);
    this.#overlay.tellAll({ type: 'death', last });
  }

  protected noteDeparture(departure: Departure): void {
    const { rank, finished, vote } = departure;
    if (this.departures.has(rank) || rank === this.directory.spec.rank) return;
    this.departures.set(rank, departure);
    this.shrinker.lastVotes.set(rank, { rank, vote });
    this.recorder.departed[rank] = 1;
    this.recorder.lastAllowed = Math.min(this.recorder.lastAllowed, finished);
    if (this.#unsaid.push(departure) === 1)
      setTimeout(() => this.#passOnDepartures(), GOSSIP_DELAY_MS);
    if (this.over) return;
    this.events.onDeparture(rank);
    this.#repairSoon();
    this.#checkDeparture(departure);
  }

  #beat({ connection, grant }: ControlLink, wantsReply?: boolean): void {
    const { logged } = this.recorder;
    connection?.send<Beat>({
      type: 'beat',
      started: logged,
      chain: this.recorder.chainAt(logged) ?? 0,
      at: leaseClock(),
      lease: grant,
      vote: this.shrinker.state.accepted,
      wantsReply,
    });
  }

  #hearBeat(link: ControlLink, { started, chain, at, lease, vote, wantsReply }: Beat): void {
    const { rank } = link;
    const { leases, shrinker } = this;
    const worldRank = this.directory.spec.worldRanks[rank];
    if (vote) shrinker.hear({ voted: vote, rank });
    leases.hold(worldRank, lease);
    link.leased ||= lease !== undefined;
    // The shrunk communicator takes over the leases, and must know of every one.
    if (!shrinker.state.decision) link.grant = leases.grant(worldRank, at);
    this.#reached.set(rank, { started, chain });
    this.#compare(rank, started, chain);
    if (wantsReply) this.#beat(link);
  }

  #greet(link: ControlLink): void {
    const say = (message: Gossip): void => link.connection?.send(message);
    if (this.failure) say({ type: 'failure', failure: this.failure });
    if (this.left) say({ type: 'farewell', report: this.farewell() });
    else this.#beat(link, true);
    if (this.departures.size > 0)
      say({ type: 'departures', departures: [...this.departures.values()] });
    this.#wake?.();
  }

  #hear(link: ControlLink, message: Gossip): void {
    const { rank } = link;
    if (message.type === 'beat') {
      this.#hearBeat(link, message);
    } else if (message.type === 'death') {
      this.noteDeath(message.last);
    } else if (message.type === 'farewell') {
      if (message.report.failure) this.fail(message.report.failure);
      this.farewells.set(rank, message.report);
      this.#beat(link);
      this.noteDeparture(departureOf(rank, message.report));
    } else if (message.type === 'departures') {
      for (const departure of message.departures) this.noteDeparture(departure);
    } else if (message.type === 'crashing') {
      this.#exitCodes.set(rank, message.exitCode);
    } else {
      this.fail(message.failure);
    }
    this.#wake?.();
  }

  #lose({ rank, plane, spare, up }: ControlLink): void {
    this.#wake?.();
    if (this.departures.has(rank) || this.left) return;
    this.#severed.add(rank);
    // The answer is needed for `shrink`, and only counts while the lease holds.
    void this.ask(rank);
    const exitCode = this.#exitCodes.get(rank);
    if (exitCode !== undefined) {
      setTimeout(() => this.fail(death(this.directory, rank, exitCode)), CRASH_GRACE_MS);
    } else if (spare && !up) {
      this.#vanished.add(rank);
      this.events.onDeparture(rank);
      this.#repairSoon();
    } else {
      this.#diagnoses.start(`link ${rank}`, () => diagnoseLostLink(this, rank, plane));
    }
  }

  #tick(): void {
    const now = runningMs();
    for (const link of this.#overlay.links) this.#beat(link);
    this.unchangedMs();
    this.#checkDepartures();
    for (const link of this.#activeLinks()) if (!link.up && !link.spare) this.#probe(link);

    const quietLinks = (): ControlLink[] =>
      this.#activeLinks().filter(({ heardAt }) => now - heardAt > this.heartbeatTimeoutMs);
    const suspects = [...new Set(quietLinks().map(({ rank }) => rank))];
    const planesOf = (rank: number): number[] =>
      quietLinks().flatMap((link) => (link.rank === rank ? [link.plane] : []));
    if (suspects.length > 0)
      this.#diagnoses.start('quiet', () => diagnoseQuiet(this, suspects, planesOf));
  }

  /** A neighbour that has not linked yet may be slow, or may have died before it could. */
  #probe(link: ControlLink): void {
    this.#diagnoses.start(`probe ${link.rank}`, async () => {
      const answer = await this.ask(link.rank);
      const explains = link.rank < this.directory.spec.rank;
      // The lower rank dials, so it can say better why the link is missing.
      if (isReport(answer) && (explains || answer.state === 'starting')) link.heardAt = runningMs();
      const dead = answer === 'gone' && !link.up && !this.departures.has(link.rank);
      return dead && hasMet(this.directory, link.rank)
        ? death(this.directory, link.rank)
        : undefined;
    });
  }

  #checkSend(peer: number): void {
    this.#diagnoses.start(`send ${peer}`, async () => {
      const verdict = await diagnoseSend(this, peer);
      if (verdict) this.events.onStuckSend(peer, verdict);
      return undefined;
    });
  }

  /** A channel of messages has ended, which is no failure if the peer has left. */
  #checkMessages(peer: number): void {
    this.#diagnoses.start(`messages ${peer}`, async () => {
      const failure = await this.#explainClosed({ lane: 'recv', peer }, peer);
      return this.departures.has(peer) ? undefined : failure;
    });
  }

  #explainClosed(subject: Subject, peer: number): Promise<Failure> {
    const tried = (): string | undefined => this.#undialled.get(peer);
    return diagnoseClosed(this, subject, peer, tried, this.channels.routesTo(peer));
  }

  #compare(rank: number, started: number, chain: number): void {
    if ((this.recorder.chainAt(started) ?? chain) === chain) return;
    this.#diagnoses.startStaggered('calls', () => diagnoseCalls(this, rank, started));
  }

  /** A difference that is left unexplained, because the peer did not answer in time, still counts. */
  async #compareLast(): Promise<void> {
    if (!this.over) await this.#diagnoses.ended('calls');
    const { recorder } = this;
    for (const [rank, { started, chain }] of new Map([...this.#reached, ...this.departures])) {
      const final = started === recorder.started || this.departures.has(rank);
      if (this.over || !final || (recorder.chainAt(started) ?? chain) === chain) continue;
      const failure = await diagnoseCalls(this, rank, started).catch(failureOf);
      this.fail(failure ?? unknownDisagreement(this, rank, `up to call ${started}`));
    }
  }

  #checkDepartures(): void {
    for (const departure of this.departures.values()) this.#checkDeparture(departure);
  }

  #checkDeparture(departure: Departure): void {
    const { rank, started, finished, chain } = departure;
    this.#compare(rank, started, chain);
    if (this.left || this.recorder.started <= finished) return;
    this.#diagnoses.start('departure', () => diagnoseDeparture(this, departure, finished + 1));
  }

  #passOnDepartures(): void {
    const departures = this.#unsaid.splice(0);
    if (departures.length > 0) this.#overlay.tellAll({ type: 'departures', departures });
  }

  #repairSoon(): void {
    const absent = (rank: number): boolean => this.departures.has(rank) || this.#vanished.has(rank);
    this.#repairTimer ??= setTimeout(() => {
      this.#repairTimer = undefined;
      if (!this.over && !this.left) this.#overlay.repair(absent);
    }, REPAIR_DELAY_MS);
  }

  #activeLinks(): ControlLink[] {
    return [...this.#overlay.links].filter(({ rank }) => !this.departures.has(rank));
  }

  /** Waits until a link has something new, or the time is up. */
  #news(milliseconds: number): Promise<void> {
    return Promise.race([sleep(milliseconds), new Promise<void>((wake) => (this.#wake = wake))]);
  }
}
