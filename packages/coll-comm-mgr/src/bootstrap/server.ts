import { randomUUID } from 'node:crypto';
import {
  type Connection,
  type Credentials,
  encodeFrame,
  Listener,
  type PortRange,
  unmapped,
} from '@hcomm/base-comm/internal';
import type { ErrorCode } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import type { Failure } from '../common/failure.js';
import { capitalised, duration, listOf, ranksPhrase } from '../common/phrases.js';
import type { Member } from '../common/member.js';
import type { World } from '../common/world.js';
import { type Ends, endsOf, locate } from './locate.js';
import { agreeOnTuning, type TuningOffer } from './tuning.js';

/** Where a rank looks for its job's bootstrap server. */
export interface BootstrapAddress {
  readonly credentials: Credentials;
  readonly hosts: readonly string[];
  readonly ports: readonly number[];
  /** No other host can take part. */
  readonly loopback: boolean;
  /** What started this rank, such as its command. Ranks whose origins differ do not pair. */
  readonly origin?: string;
  /** Who opens the bootstrap server, if that may be another than rank 0. */
  readonly opener?: string;
}

/** A bootstrap server that is open already. */
export interface Root {
  readonly job: string;
  readonly port: number;
  readonly hosts: readonly string[];
  /** Ranks that share this network stack meet here instead. */
  readonly nearby?: { readonly network: string; readonly host: string };
}

export interface BootstrapServerOptions {
  /** Every address if left out. */
  readonly host: string | undefined;
  readonly ports: readonly PortRange[];
  readonly credentials: Credentials;
  readonly whitelist: readonly string[] | undefined;
  readonly origin?: string;
}

/** A rank that has an origin sends it before it joins, and gets the bootstrap server's. */
export interface Origin {
  readonly type: 'origin';
  readonly origin: string | undefined;
}

export const OTHER_ORIGIN_REMEDY =
  'If they are one job, start them alike, or set HCCL_JOB_ID to the same text for all.';

export interface JoinRequest {
  readonly type: 'join';
  readonly rank: number;
  readonly size: number;
  readonly member: Member;
  /** Of the connection on which this comes. */
  readonly ends: Ends;
  readonly tableFingerprint: string | undefined;
  readonly bufferBytes: number;
  readonly heartbeatMs: number;
  readonly tuning?: TuningOffer;
}

export interface GiveUp {
  readonly type: 'giveUp';
  readonly waitedMs: number;
}

export type JoinResult = { type: 'world'; world: World } | { type: 'failed'; failure: Failure };

interface Joiner {
  readonly connection: Connection;
  readonly request: JoinRequest;
  readonly atServer: Ends;
}

/** After a conflict, ranks that are still starting get this long to come and hear of it. */
const LATECOMERS_MS = 5000;

const describe = ({ request: { rank, member } }: Joiner): string =>
  `rank ${rank} (host ${member.hostName}, pid ${member.pid})`;

const modeOf = ({ connection }: Joiner): string => connection.session!.peerMode;

/** Collects the ranks of one job, tells each about all, and closes. */
export class BootstrapServer {
  readonly #joiners: Joiner[] = [];
  readonly #byRank = new Map<number, Joiner>();
  readonly #turnedAway = new Set<string>();
  #otherOrigin: string | undefined;
  readonly #listener: Listener;
  #conflict: { message: string; ranks: number[]; timer: NodeJS.Timeout } | undefined;
  #outcome: Buffer | undefined;

  constructor(private readonly place: BootstrapServerOptions) {
    this.#listener = new Listener({
      ...place,
      onRequest: (connection, request) =>
        request.type === 'origin'
          ? this.#compareOrigins(connection, request as Origin)
          : this.#admit(connection, request as JoinRequest),
      onRejected: (address, why) => {
        const reason = why === 'whitelist' ? 'is not on the whitelist' : 'has another secret';
        if (this.#turnedAway.size < 8) this.#turnedAway.add(`${unmapped(address)} ${reason}`);
      },
    });
  }

  listen(): Promise<number> {
    return this.#listener.listen(this.place.host, this.place.ports);
  }

  close(): void {
    this.#listener.close();
  }

  #compareOrigins(connection: Connection, { origin }: Origin): void {
    const ours = this.place.origin;
    connection.send<Origin>({ type: 'origin', origin: ours });
    if (ours !== undefined && ours !== origin) {
      this.#otherOrigin = String(origin);
      return connection.finish();
    }
    connection.next<JoinRequest>().then(
      (request) => this.#admit(connection, request),
      () => connection.close(),
    );
  }

  #admit(connection: Connection, request: JoinRequest): void {
    if (request.type !== 'join') return connection.close();
    const joiner = { connection, request, atServer: endsOf(connection) };
    if (this.#outcome) return this.#answer(joiner, this.#outcome);
    this.#joiners.push(joiner);
    this.#checkAgainstOthers(joiner);
    this.#byRank.set(joiner.request.rank, joiner);
    joiner.connection.next<GiveUp>().then(
      ({ waitedMs }) => this.#timeOut(waitedMs),
      () => this.#lose(joiner),
    );
    if (this.#joiners.length < this.#joiners[0].request.size) return;
    if (this.#conflict) this.#reportConflict();
    else this.#conclude();
  }

  #conclude(): void {
    const joiners = this.#joiners.toSorted((a, b) => a.request.rank - b.request.rank);
    const agreed = agreeOnTuning(joiners.map(({ request }) => request.tuning));
    if ('failure' in agreed) this.#end({ type: 'failed', failure: agreed.failure });
    else this.#end({ type: 'world', world: { ...this.#world(joiners), ...agreed } });
  }

  #checkAgainstOthers(joiner: Joiner): void {
    const [first] = this.#joiners;
    const { rank, size, tableFingerprint } = joiner.request;
    const twin = this.#byRank.get(rank);
    const conflict = (message: string, ranks: number[]): void => {
      const report = (): void => this.#reportConflict();
      this.#conflict ??= { message, ranks, timer: setTimeout(report, LATECOMERS_MS) };
    };
    if (size !== first.request.size) {
      conflict(
        `The job's size is ${first.request.size} on ${describe(first)} but ${size} on ` +
          `${describe(joiner)}. Give every rank the same WORLD_SIZE.`,
        [first.request.rank, rank],
      );
    } else if (twin) {
      conflict(
        `Rank ${rank} is a duplicate: it joined as ${describe(twin)} and as ${describe(joiner)}. ` +
          'Give each process its own RANK, and each job its own MASTER_PORT.',
        [rank],
      );
    } else if (modeOf(joiner) !== modeOf(first)) {
      conflict(
        `HCCL_ENCRYPT is ${modeOf(first)} on ${describe(first)} but ${modeOf(joiner)} on ` +
          `${describe(joiner)}. Set it alike on every rank.`,
        [first.request.rank, rank],
      );
    } else if (tableFingerprint !== first.request.tableFingerprint) {
      conflict(
        `The rank tables of ${describe(first)} and ${describe(joiner)} differ. Give all the same.`,
        [first.request.rank, rank],
      );
    }
  }

  #missing(): number[] {
    const ranks = Array.from({ length: this.#joiners[0].request.size }, (_, rank) => rank);
    return ranks.filter((rank) => !this.#byRank.has(rank));
  }

  #reportConflict(): void {
    const { message, ranks } = this.#conflict!;
    const missing = this.#missing();
    const note = missing.length > 0 ? ` Missing: ${ranksPhrase(missing)}.` : '';
    this.#fail('HCCL_E_PARA', message + note, ranks);
  }

  #timeOut(waitedMs: number): void {
    if (this.#conflict) return this.#reportConflict();
    const missing = this.#missing();
    const refusals = [...this.#turnedAway];
    this.#fail(
      'HCCL_E_TIMEOUT',
      `${capitalised(ranksPhrase(missing))} did not join within ${duration(waitedMs)}. ` +
        (refusals.length > 0 ? `Callers were turned away: ${listOf(refusals)}. ` : '') +
        (this.#otherOrigin === undefined
          ? ''
          : `Ranks of \`${printable(this.#otherOrigin)}\` came, but this job is ` +
            `\`${printable(this.place.origin!)}\`. ${OTHER_ORIGIN_REMEDY} `) +
        'Check that every rank has started with the same MASTER_ADDR and MASTER_PORT, or raise ' +
        'HCCL_CONNECT_TIMEOUT.',
      missing,
    );
  }

  #lose(joiner: Joiner): void {
    if (this.#conflict) return;
    const message = `${capitalised(describe(joiner))} ended before all ranks had joined. Its own output says why.`;
    this.#fail('HCCL_E_REMOTE', message, [joiner.request.rank]);
  }

  #world(joiners: readonly Joiner[]): World {
    const members = locate(
      joiners.map(({ request: { member, ends }, atServer }) => ({
        member,
        atMember: ends,
        atServer,
      })),
    );
    const least = (field: 'bufferBytes' | 'heartbeatMs'): number =>
      joiners.reduce((value, { request }) => Math.min(value, request[field]), Infinity);
    return {
      id: randomUUID(),
      members,
      bufferBytes: least('bufferBytes'),
      heartbeatMs: least('heartbeatMs'),
    };
  }

  #fail(code: ErrorCode, message: string, worldRanks: number[]): void {
    this.#end({ type: 'failed', failure: { code, message, worldRanks } });
  }

  #end(result: JoinResult): void {
    if (this.#outcome) return;
    this.#outcome = encodeFrame(result);
    clearTimeout(this.#conflict?.timer);
    this.close();
    for (const joiner of this.#joiners) this.#answer(joiner, this.#outcome);
  }

  #answer({ connection }: Joiner, outcome: Buffer): void {
    connection.send(outcome);
    connection.finish();
  }
}
