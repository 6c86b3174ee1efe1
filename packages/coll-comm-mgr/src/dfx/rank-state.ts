import type { Failure } from '../common/failure.js';
import type { Directory } from '../common/world.js';
import type { FlightRecorder } from './flight-recorder.js';
import { query } from './query.js';
import {
  type Answer,
  type Departure,
  isReport,
  type Question,
  type Report,
  type TransferWait,
  type Witness,
} from './report.js';
import { Shrinker } from './shrink.js';

const QUERIES_AT_ONCE = 48;
const CALLS_IN_FAREWELL = 32;

/** What one rank knows about one communicator: it answers from this, and asks the others. */
export abstract class RankState implements Witness {
  failure: Failure | undefined;
  transfers: readonly TransferWait[] = [];
  readonly departures = new Map<number, Departure>();
  readonly shrinker = new Shrinker(this);
  /** The last reports of neighbours that left. They answer for them. */
  protected readonly farewells = new Map<number, Report>();
  protected left = false;
  #lastChange = { calls: 0, at: performance.now() };

  constructor(
    readonly directory: Directory,
    readonly recorder: FlightRecorder,
    readonly heartbeatTimeoutMs: number,
  ) {}

  abstract get over(): boolean;
  abstract fail(failure: Failure): void;
  protected abstract noteDeparture(departure: Departure): void;

  answer({ history: wanted, signatures = [], shrink }: Question): Report {
    const { recorder } = this;
    const { started, finished } = recorder;
    if (shrink) this.shrinker.hear(shrink);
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
      transfers: this.transfers,
      unchangedMs: this.unchangedMs(),
      history,
      signatures: Object.fromEntries(described.map((hash) => [hash, recorder.fieldsOf(hash)])),
      shrink: { ...this.shrinker.state },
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
    const answer = isReport(reply) ? reply : (this.farewells.get(rank) ?? reply);
    if (!isReport(answer)) return answer;
    if (answer.failure) this.fail(answer.failure);
    if (answer.state === 'left') this.noteDeparture(departureOf(rank, answer));
    return answer;
  }

  async survey(
    question: Question = {},
    ranks: readonly number[] = [...this.directory.spec.worldRanks.keys()],
  ): Promise<Map<number, Answer>> {
    const answers = new Map<number, Answer>(ranks.map((rank) => [rank, 'silent']));
    const unasked = ranks.values();
    const work = async (): Promise<void> => {
      for (const rank of unasked) answers.set(rank, await this.ask(rank, question));
    };
    await Promise.all(ranks.slice(0, QUERIES_AT_ONCE).map(work));
    return answers;
  }

  /** Calls read no clock, so this is as exact as it is called often. */
  protected unchangedMs(): number {
    const calls = this.recorder.started + this.recorder.finished;
    if (calls !== this.#lastChange.calls) this.#lastChange = { calls, at: performance.now() };
    return performance.now() - this.#lastChange.at;
  }
}

export function departureOf(rank: number, { started, finished, chain }: Report): Departure {
  return { rank, started, finished, chain };
}
