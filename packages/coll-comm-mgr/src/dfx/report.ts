import type { Mismatch, Traffic } from '@hcomm/base-comm/internal';
import type { ErrorCode } from '@hcomm/plugin-api';
import type { Failure } from '../common/failure.js';
import type { Route } from '../common/member.js';
import type { Directory } from '../common/world.js';
import type { Fields, FlightRecorder, History } from './flight-recorder.js';
import type { Leases } from './recovery/leases.js';
import type { LastVote, ShrinkMessage, ShrinkState, Vote } from './recovery/votes.js';
import type { Subject, TransferWait } from './waits.js';

export interface ChannelTraffic {
  readonly peer: number;
  readonly routes: readonly Route[];
  /** For each of its streams, one per route. */
  readonly planes: readonly Traffic[];
  readonly corrupt: boolean;
}

export interface TrafficSample {
  /** It stands still while the thread that owns the channels is busy. */
  readonly sequence: number;
  readonly channels: Readonly<Record<string, ChannelTraffic>>;
}

/** What a rank's own thread cannot explain by itself.  */
export type Symptom =
  | { readonly kind: 'closed'; readonly subject: Subject; readonly peer: number }
  | {
      readonly kind: 'mismatch';
      readonly subject: Subject;
      readonly fault: Mismatch;
      readonly hash: number;
    }
  | { readonly kind: 'unreachable'; readonly peer: number; readonly tried: string }
  | { readonly kind: 'traffic'; readonly sample: TrafficSample }
  | { readonly kind: 'afterDeparture' }
  | { readonly kind: 'stalledSend'; readonly peer: number }
  | { readonly kind: 'messagesEnded'; readonly peer: number }
  | { readonly kind: 'overdue' | 'warning'; readonly subject: Subject; readonly waitedMs: number };

export interface Question {
  readonly history?: { readonly upTo: number; readonly depth: number };
  /** Signatures whose fields are wanted. */
  readonly signatures?: readonly number[];
  readonly shrink?: ShrinkMessage;
  /** Asks about all the rank's communicators. */
  readonly activities?: boolean;
  /** Asks what has arrived from this rank. */
  readonly trafficFrom?: number;
}

/** What a rank does in one communicator. Ranks here are world ranks. */
export interface Activity {
  readonly id: string;
  readonly name: string;
  readonly started: number;
  readonly finished: number;
  /** Those that have not left. Given only if it awaits a collective. */
  readonly members?: readonly number[];
  readonly pending: readonly TransferWait[];
  readonly awaited: readonly TransferWait[];
  /** `destroy()` has begun. */
  readonly closing: boolean;
}

/** A rank's answer about one communicator. */
export interface Report {
  /** `starting`: it has not made the communicator yet. */
  readonly state: 'starting' | 'live' | 'left';
  readonly started: number;
  readonly finished: number;
  readonly chain: number;
  readonly failure?: Failure;
  /** Its oldest collective that has not ended, or else its last. */
  readonly current?: Fields;
  /** The rank that this collective sleeps on, or -1. */
  readonly waitsFor: number;
  readonly transfers: readonly TransferWait[];
  /** Since a collective last began or ended. */
  readonly unchangedMs: number;
  readonly history?: History;
  readonly signatures?: Readonly<Record<number, Fields | undefined>>;
  readonly shrink?: ShrinkState;
  /** In answer to `prepare`. */
  readonly lastVotes?: readonly LastVote[];
  readonly activities?: readonly Activity[];
  readonly traffic?: TrafficSample;
}

/** `gone`: its host says that it no longer exists, but not what it did before. `silent`: nobody answered. */
export type Answer = Report | 'gone' | 'silent';

export const isReport = (answer: Answer | undefined): answer is Report =>
  typeof answer === 'object';

/** What every rank learns about one that left. */
export interface Departure {
  readonly rank: number;
  readonly started: number;
  readonly finished: number;
  readonly chain: number;
  readonly vote?: Vote;
}

/** On an overloaded host, a rank that lives can miss a query or two. */
export const TRIES = 3;

/** What a diagnosis may look at and ask. */
export interface Observer {
  readonly directory: Directory;
  readonly recorder: FlightRecorder;
  readonly departures: ReadonlyMap<number, Departure>;
  readonly heartbeatTimeoutMs: number;
  readonly failure: Failure | undefined;
  /** The communicator has failed or is destroyed, so no verdict is needed any more. */
  readonly over: boolean;
  readonly left: boolean;
  readonly leases: Leases;
  /** A control link to `rank` is open, and none has broken. */
  isLinked(rank: number): boolean;
  /** This rank's. */
  activity(withMembers: boolean): Activity;
  /** Asks ranks of the job, which need not be in this communicator, for their activities. */
  surveyWorld(worldRanks: readonly number[]): Promise<Map<number, Answer>>;
  /** Any failure or departure in the answer is taken over. */
  ask(rank: number, question?: Question): Promise<Answer>;
  /** Asks these ranks, or all. */
  survey(question?: Question, ranks?: readonly number[]): Promise<Map<number, Answer>>;
}

export function blame(
  { spec }: Directory,
  code: ErrorCode,
  ranks: readonly number[],
  message: string,
): Failure {
  const sorted = [...new Set(ranks)].sort((a, b) => a - b);
  return { code, message, worldRanks: sorted.map((rank) => spec.worldRanks[rank]) };
}
