import { type Connection, type Credentials, Listener, userKey } from '@hcomm/base-comm/internal';
import { describeCall } from '../flight-recorder.js';
import { type Answer, isReport } from '../report.js';
import type { TransferWait } from '../waits.js';
import type { Monitor } from '../monitor.js';
import { announce } from './places.js';

export interface RankStatus {
  readonly rank: number;
  readonly worldRank: number;
  readonly host: string;
  readonly pid: number;
  /** `silent`: it does not answer. `gone`: it died, or left long ago. */
  readonly state: 'idle' | 'in call' | 'starting' | 'left' | 'failed' | 'silent' | 'gone';
  /** How many collectives it has made, and how many of them have ended. */
  readonly started: number;
  readonly finished: number;
  /** The collective that it is in, or else its last. */
  readonly call?: string;
  /** Since a collective last began or ended on it. */
  readonly seconds?: number;
  /** The ranks that have not made the collective that it is in, or else the one it sleeps on. */
  readonly waitsFor: readonly number[];
  readonly transfers: readonly TransferWait[];
  readonly failure?: string;
}

export interface CommunicatorStatus {
  readonly job: string;
  readonly id: string;
  readonly name: string;
  readonly ranks: readonly RankStatus[];
}

/** `known`: communicators that the caller has already heard about. */
export type StatusRequest = { type: 'status'; known: string[] };
export type StatusReply = { type: 'status'; communicators: CommunicatorStatus[] };

/** Anyone on the host can connect, so the caller must know the user's key. */
export const statusCredentials = (home: string | undefined): Credentials => ({
  job: 'hccl status',
  secret: userKey({ HOME: home }),
});

/** Answers `hccl status` for the communicators of one control thread. */
export class StatusServer {
  #listener: Listener | undefined;
  #withdraw: (() => void) | undefined;

  constructor(
    private readonly home: string | undefined,
    private readonly monitors: () => Monitor[],
  ) {}

  open(): void {
    if (this.#listener) return;
    const listener = (this.#listener = new Listener({
      credentials: () => statusCredentials(this.home),
      onRequest: (connection, request) => void this.#reply(connection, request as StatusRequest),
    }));
    announce(listener).then(
      (withdraw) => (this.#listener === listener ? (this.#withdraw = withdraw) : withdraw()),
      // A job does not need it.
      () => undefined,
    );
  }

  close(): void {
    this.#listener?.close();
    this.#withdraw?.();
    this.#listener = this.#withdraw = undefined;
  }

  async #reply(connection: Connection, { known }: StatusRequest): Promise<void> {
    const wanted = new Map(this.monitors().map((monitor) => [monitor.directory.spec.id, monitor]));
    for (const id of known) wanted.delete(id);
    const communicators = await Promise.all([...wanted.values()].map(statusOf));
    connection.send<StatusReply>({ type: 'status', communicators });
    connection.finish();
  }
}

async function statusOf(monitor: Monitor): Promise<CommunicatorStatus> {
  const { directory } = monitor;
  const answers = [...(await monitor.survey())];
  const ranks = answers.map(([rank, answer]): RankStatus => {
    const { hostName: host, pid } = directory.member(rank);
    const who = { rank, worldRank: directory.spec.worldRanks[rank], host, pid };
    if (!isReport(answer)) {
      const left = monitor.departures.get(rank);
      const { started = 0, finished = 0 } = left ?? {};
      return {
        ...who,
        state: left ? 'left' : answer,
        started,
        finished,
        waitsFor: [],
        transfers: [],
      };
    }
    const { started, finished, current, transfers, failure } = answer;
    const busy = started > finished && !failure;
    const late = ([, other]: [number, Answer]): boolean =>
      other === 'silent' || (isReport(other) && other.started <= finished);
    const lateRanks = busy ? answers.filter(late).map(([other]) => other) : [];
    const live = busy ? 'in call' : 'idle';
    return {
      ...who,
      state: failure ? 'failed' : answer.state === 'live' ? live : answer.state,
      started,
      finished,
      call: current && describeCall(current),
      seconds: Math.round(answer.unchangedMs / 100) / 10,
      waitsFor:
        lateRanks.length === 0 && busy && answer.waitsFor >= 0 ? [answer.waitsFor] : lateRanks,
      transfers,
      failure: failure?.message,
    };
  });
  return { job: directory.world.id, id: directory.spec.id, name: directory.spec.name, ranks };
}
