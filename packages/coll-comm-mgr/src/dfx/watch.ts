import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, Log } from '@hcomm/base-comm/internal';
import { type Failure, failureOf } from '../common/failure.js';
import { capitalised, duration, listOf } from '../common/phrases.js';
import type { Directory } from '../common/world.js';
import {
  death,
  diagnoseClosed,
  diagnoseDeparture,
  diagnoseLostLink,
  diagnoseQuiet,
} from './diagnose-absence.js';
import { diagnoseDelay, sendIsInCycle } from './diagnose-delay.js';
import { diagnoseCalls, diagnoseMessage, diagnoseTransfer } from './diagnose-mismatch.js';
import type { FlightRecorder } from './flight-recorder.js';
import { type Link, type LinkRequest, Overlay } from './overlay.js';
import { departureOf, RankState } from './rank-state.js';
import { blame, type Departure, isReport, type Report, type Trouble } from './report.js';

export type Gossip =
  | { type: 'beat'; started: number; chain: number; wantsReply?: boolean }
  | { type: 'farewell'; report: Report }
  | { type: 'departures'; departures: Departure[] }
  | { type: 'crashing'; exitCode: number }
  | { type: 'failure'; failure: Failure };

export interface WatchEvents {
  onFailure(failure: Failure): void;
  /** It will open no more channels. */
  onDeparture(rank: number): void;
  /** The sends to `peer` must end without it. */
  onSendCycle(peer: number): void;
}

/** Departures come in crowds at the end of a job, so they are passed on in batches. */
const GOSSIP_DELAY_MS = 20;
const REPAIR_DELAY_MS = 300;
/** Lets peers finish a call that a crashed rank finished, and its launcher see it end first. */
const CRASH_GRACE_MS = 200;
/** How long a leaving rank waits for its neighbours to reach its last call. */
const LAST_CHECK_MS = 1000;
const POLL_MS = 10;
const SPREAD_MS = { perRank: 15, most: 800 };

/** Watches one communicator for one rank, on the control thread. */
export class Watch extends RankState {
  readonly #overlay: Overlay<Gossip>;
  readonly #ticker: NodeJS.Timeout;
  /** Running diagnoses, one per topic. */
  readonly #inquiries = new Map<string, Promise<void>>();
  /** The latest call that each neighbour is known to have made. */
  readonly #reached = new Map<number, number>();
  readonly #exitCodes = new Map<number, number>();
  /** Ranks that are gone, but whether they left or died is not known. */
  readonly #vanished = new Set<number>();
  readonly #unsaid: Departure[] = [];
  #repairTimer: NodeJS.Timeout | undefined;
  #lastTick = performance.now();
  #closed = false;
  #wake: (() => void) | undefined;

  constructor(
    directory: Directory,
    recorder: FlightRecorder,
    heartbeatTimeoutMs: number,
    private readonly log: Log,
    private readonly events: WatchEvents,
  ) {
    super(directory, recorder, heartbeatTimeoutMs);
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

  accept(connection: Connection, request: LinkRequest): void {
    this.#overlay.accept(connection, request);
  }

  /** Resolves once every link is up, or with the failure. A rank may then exit at any time. */
  async ready(timeoutMs: number): Promise<void> {
    for (const began = performance.now(); !this.over; await this.#news(REPAIR_DELAY_MS)) {
      const missing = this.#activeLinks().filter((link) => !link.up && !link.spare);
      if (missing.length === 0) return;
      if (performance.now() - began < timeoutMs) continue;
      const ranks = [...new Set(missing.map(({ rank }) => rank))];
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
    this.#stop();
    this.events.onFailure(failure);
  }

  explain(trouble: Trouble): void {
    if (trouble.kind === 'afterDeparture') return this.#checkDepartures();
    const { subject } = trouble;
    if (trouble.kind === 'closed') {
      this.#inquire('closed', () => diagnoseClosed(this, subject, trouble.peer));
    } else if (trouble.kind === 'mismatch') {
      this.#inquireOfAll('message', () =>
        typeof subject === 'number'
          ? diagnoseMessage(this, subject, trouble.fault)
          : diagnoseTransfer(this, trouble.hash, trouble.fault),
      );
    } else {
      this.#inquireOfAll(trouble.kind, async () => {
        const failure = await diagnoseDelay(this, subject, trouble.waitedMs);
        if (trouble.kind === 'overdue') return failure;
        if (!this.over) this.log('warn', failure.message);
        return undefined;
      });
    }
  }

  checkSends(): void {
    for (const { lane, peer } of this.transfers) {
      if (lane !== 'send') continue;
      this.#inquire(`cycle ${peer}`, async () => {
        if (await sendIsInCycle(this, peer)) this.events.onSendCycle(peer);
        return undefined;
      });
    }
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
        ({ rank, up }) => up && (this.#reached.get(rank) ?? 0) < started,
      );
      if (behind.length === 0 || this.recorder.finished < started) break;
      if (performance.now() - asked < POLL_MS) continue;
      asked = performance.now();
      for (const { connection } of behind) connection?.send({ ...this.#beat(), wantsReply: true });
    }
    for (const { rank, started, chain } of this.departures.values())
      this.#compare(rank, started, chain);
    if (!this.over) await this.#inquiries.get('calls');
    this.#passOnDepartures();
    this.#closed = true;
    this.#stop();
  }

  protected noteDeparture(departure: Departure): void {
    const { rank, finished } = departure;
    if (this.departures.has(rank) || rank === this.directory.spec.rank) return;
    this.departures.set(rank, departure);
    this.recorder.departed[rank] = 1;
    this.recorder.lastAllowed = Math.min(this.recorder.lastAllowed, finished);
    if (this.over) return;
    this.events.onDeparture(rank);
    if (this.#unsaid.push(departure) === 1)
      setTimeout(() => this.#passOnDepartures(), GOSSIP_DELAY_MS);
    this.#repairSoon();
    this.#checkDeparture(departure);
  }

  #beat(): Gossip & { type: 'beat' } {
    const { started } = this.recorder;
    return { type: 'beat', started, chain: this.recorder.chainAt(started) ?? 0 };
  }

  #greet({ connection }: Link): void {
    const say = (message: Gossip): void => connection?.send(message);
    if (this.failure) return say({ type: 'failure', failure: this.failure });
    say(this.left ? { type: 'farewell', report: this.farewell() } : this.#beat());
    if (this.departures.size > 0)
      say({ type: 'departures', departures: [...this.departures.values()] });
    this.#wake?.();
  }

  #hear({ rank, connection }: Link, message: Gossip): void {
    if (message.type === 'beat') {
      this.#reached.set(rank, message.started);
      this.#compare(rank, message.started, message.chain);
      if (message.wantsReply) connection?.send(this.#beat());
    } else if (message.type === 'farewell') {
      if (message.report.failure) return this.fail(message.report.failure);
      this.farewells.set(rank, message.report);
      connection?.send(this.#beat());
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

  #lose({ rank, plane, spare, up }: Link): void {
    this.#wake?.();
    if (this.departures.has(rank) || this.left) return;
    const exitCode = this.#exitCodes.get(rank);
    if (exitCode !== undefined) {
      setTimeout(() => this.fail(death(this.directory, rank, exitCode)), CRASH_GRACE_MS);
    } else if (spare && !up) {
      this.#vanished.add(rank);
      this.events.onDeparture(rank);
      this.#repairSoon();
    } else {
      this.#inquire(`link ${rank}`, () => diagnoseLostLink(this, rank, plane));
    }
  }

  #tick(): void {
    const now = performance.now();
    const { heartbeatMs } = this.directory.world;
    // If this process was itself stopped, the silence is not the others' fault.
    const asleepMs = Math.max(0, now - this.#lastTick - heartbeatMs);
    this.#lastTick = now;
    for (const link of this.#overlay.links) link.heardAt += asleepMs;

    this.#overlay.tellAll(this.#beat());
    this.unchangedMs();
    this.#checkDepartures();
    this.checkSends();
    for (const link of this.#activeLinks()) if (!link.up && !link.spare) this.#probe(link);

    const quietLinks = (): Link[] =>
      this.#activeLinks().filter(({ heardAt }) => now - heardAt > this.heartbeatTimeoutMs);
    const suspects = [...new Set(quietLinks().map(({ rank }) => rank))];
    const planesOf = (rank: number): number[] =>
      quietLinks().flatMap((link) => (link.rank === rank ? [link.plane] : []));
    if (suspects.length > 0) this.#inquire('quiet', () => diagnoseQuiet(this, suspects, planesOf));
  }

  /** A neighbour that has not linked yet may be slow, or may have died before it could. */
  #probe(link: Link): void {
    this.#inquire(`probe ${link.rank}`, async () => {
      const answer = await this.ask(link.rank);
      if (isReport(answer) && answer.state === 'starting') link.heardAt = performance.now();
      const dead = answer === 'gone' && !link.up && !this.departures.has(link.rank);
      return dead ? death(this.directory, link.rank) : undefined;
    });
  }

  #compare(rank: number, started: number, chain: number): void {
    if ((this.recorder.chainAt(started) ?? chain) === chain) return;
    this.#inquireOfAll('calls', () => diagnoseCalls(this, rank, started));
  }

  #checkDepartures(): void {
    for (const departure of this.departures.values()) this.#checkDeparture(departure);
  }

  #checkDeparture(departure: Departure): void {
    const { rank, started, finished, chain } = departure;
    this.#compare(rank, started, chain);
    if (this.left || this.recorder.started <= finished) return;
    this.#inquire('departure', () => diagnoseDeparture(this, departure, finished + 1));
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

  #activeLinks(): Link[] {
    return [...this.#overlay.links].filter(({ rank }) => !this.departures.has(rank));
  }

  #inquire(topic: string, diagnose: () => Promise<Failure | undefined>): void {
    if (this.over || this.#inquiries.has(topic)) return;
    const inquiry = diagnose()
      .catch(failureOf)
      .then((failure) => {
        this.#inquiries.delete(topic);
        if (failure) this.fail(failure);
      });
    this.#inquiries.set(topic, inquiry);
  }

  /** Many ranks meet the same trouble at once. They start apart, as one verdict serves them all. */
  #inquireOfAll(topic: string, diagnose: () => Promise<Failure | undefined>): void {
    this.#inquire(topic, async () => {
      const spreadMs = Math.min(this.directory.size * SPREAD_MS.perRank, SPREAD_MS.most);
      if (!this.left) await sleep(Math.random() * spreadMs);
      return this.over ? undefined : diagnose();
    });
  }

  /** Waits until a link has something new, or the time is up. */
  #news(milliseconds: number): Promise<void> {
    return Promise.race([sleep(milliseconds), new Promise<void>((wake) => (this.#wake = wake))]);
  }

  #stop(): void {
    clearInterval(this.#ticker);
    clearTimeout(this.#repairTimer);
    this.#overlay.close();
    this.#wake?.();
  }
}
