import type { Failure } from '../common/failure.js';
import type { Directory } from '../common/world.js';
import { StalledChannels } from './diagnosis/stalled-channels.js';
import type { FlightRecorder } from './flight-recorder.js';
import type { Leases } from './recovery/leases.js';
import { query } from './query.js';
import {
  type Activity,
  type Answer,
  type Departure,
  isReport,
  type Question,
  type Report,
  type Observer,
} from './report.js';
import type { TransferWait } from './waits.js';
import { Shrinker } from './recovery/shrink.js';
import type { LastVote } from './recovery/votes.js';

const QUERIES_AT_ONCE = 48;
const CALLS_IN_FAREWELL = 32;

/** What one rank knows about one communicator: it answers from this, and asks the others. */
export abstract class RankState implements Observer {
  failure: Failure | undefined;
  left = false;
  readonly departures = new Map<number, Departure>();
  readonly shrinker = new Shrinker(this);
  protected readonly channels = new StalledChannels(this);
  /** The last reports of neighbours that left. They answer for them. */
  protected readonly farewells = new Map<number, Report>();
  #lastChange = { calls: 0, at: performance.now() };

  constructor(
    readonly directory: Directory,
    readonly recorder: FlightRecorder,
    readonly heartbeatTimeoutMs: number,
    readonly leases: Leases,
    /** This rank's, in all its communicators. */
    private readonly activities: () => Activity[],
  ) {}

  abstract get over(): boolean;
  abstract fail(failure: Failure): void;
  abstract isLinked(rank: number): boolean;
  protected abstract noteDeath(last: LastVote): void;
  protected abstract noteDeparture(departure: Departure): void;

  answer(question: Question): Report {
    const { history: wanted, signatures = [], shrink, activities, trafficFrom } = question;
    const { recorder } = this;
    const { started, finished } = recorder;
    if (shrink && !this.left) this.shrinker.hear(shrink);
    const history = wanted && recorder.history(wanted.upTo, wanted.depth);
    const described = [...signatures, ...(history?.hashes.slice(-CALLS_IN_FAREWELL) ?? [])];
    return {
      state: this.left ? 'left' : 'live',
      started,
      finished,
      chain: recorder.chainAt(started) ?? 0,
      failure: this.failure,
      current: recorder.fieldsOfCall(Math.min(finished + 1, started)),
      waitsFor: started > finished ? recorder.progress[0] : -1,
      transfers: recorder.waits.transfers('pending'),
      unchangedMs: this.unchangedMs(),
      history,
      signatures: Object.fromEntries(described.map((hash) => [hash, recorder.fieldsOf(hash)])),
      shrink: { ...this.shrinker.state },
      lastVotes: shrink && 'prepare' in shrink ? [...this.shrinker.lastVotes.values()] : undefined,
      activities: activities ? this.activities() : undefined,
      traffic: trafficFrom === undefined ? undefined : this.channels.sampleFor(trafficFrom),
    };
  }

  activity(withMembers: boolean): Activity {
    const { id, name, worldRanks } = this.directory.spec;
    const { started, finished, waits } = this.recorder;
    const transfers = (which: 'pending' | 'awaited'): TransferWait[] =>
      waits.transfers(which).map(({ lane, peer }) => ({ lane, peer: worldRanks[peer] }));
    return {
      id,
      name,
      started,
      finished,
      members: withMembers ? worldRanks.filter((_, rank) => !this.departures.has(rank)) : undefined,
      pending: transfers('pending'),
      awaited: transfers('awaited'),
      closing: waits.closing,
    };
  }

  /** Enough to explain a mismatch after this rank has gone. */
  farewell(): Report {
    const history = { upTo: this.recorder.started, depth: CALLS_IN_FAREWELL };
    return this.answer({ history, signatures: this.recorder.recentTransfers() });
  }

  async ask(rank: number, question: Question = {}): Promise<Answer> {
    if (rank === this.directory.spec.rank) return this.answer(question);
    const reply = await query(this.directory, rank, question);
    // A firewall may refuse new connections to a rank that lives, but its links would still be open.
    if (reply === 'gone' && !this.isLinked(rank)) this.#sawDeath(rank);
    const answer = isReport(reply) ? reply : (this.farewells.get(rank) ?? reply);
    if (!isReport(answer)) return answer;
    if (answer.failure) this.fail(answer.failure);
    if (answer.state === 'left') this.noteDeparture(departureOf(rank, answer));
    return answer;
  }

  survey(
    question: Question = {},
    ranks: readonly number[] = [...this.directory.spec.worldRanks.keys()],
  ): Promise<Map<number, Answer>> {
    return askEach(ranks, (rank) => this.ask(rank, question));
  }

  surveyWorld(worldRanks: readonly number[]): Promise<Map<number, Answer>> {
    const question = { activities: true };
    return askEach(worldRanks, (worldRank) => {
      const rank = this.directory.spec.worldRanks.indexOf(worldRank);
      return rank < 0
        ? query(this.directory.ofWorld(), worldRank, question)
        : this.ask(rank, question);
    });
  }

  #sawDeath(rank: number): void {
    if (this.left || !this.leases.noteDeath(this.directory.spec.worldRanks[rank])) return;
    this.noteDeath({ rank, vote: this.shrinker.votes.get(rank) });
  }

  /** Calls read no clock, so this is as exact as it is called often. */
  protected unchangedMs(): number {
    const calls = this.recorder.started + this.recorder.finished;
    if (calls !== this.#lastChange.calls) this.#lastChange = { calls, at: performance.now() };
    return performance.now() - this.#lastChange.at;
  }
}

async function askEach(
  ranks: readonly number[],
  ask: (rank: number) => Promise<Answer>,
): Promise<Map<number, Answer>> {
  const answers = new Map<number, Answer>(ranks.map((rank) => [rank, 'silent']));
  const unasked = ranks.values();
  const work = async (): Promise<void> => {
    for (const rank of unasked) answers.set(rank, await ask(rank));
  };
  await Promise.all(ranks.slice(0, QUERIES_AT_ONCE).map(work));
  return answers;
}

export function departureOf(rank: number, { started, finished, chain, shrink }: Report): Departure {
  return { rank, started, finished, chain, vote: shrink?.accepted };
}
