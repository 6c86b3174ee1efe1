// The survivors agree on one group by single-decree Paxos. The lowest rank that wants to shrink
// proposes, and its first round doubles as the roll call.
import { setTimeout as sleep } from 'node:timers/promises';
import { HcclError } from '@hcomm/plugin-api';
import { duration, ranksPhrase } from '../common/phrases.js';
import { type Answer, isReport, type Report, type Witness } from './report.js';

export interface Decision {
  readonly ranks: readonly number[];
  readonly lastCommonCall: number;
  readonly lostPlanes: readonly number[];
}

export interface ShrinkState {
  /** How often this rank has called `shrink`, and whether it is in such a call now. */
  attempts: number;
  willing: boolean;
  promised: number;
  accepted?: { readonly ballot: number; readonly decision: Decision };
  decision?: Decision;
  /** Why its last attempt found no majority. */
  noMajority?: string;
}

export type ShrinkMessage =
  | { readonly prepare: number }
  | { readonly accept: number; readonly decision: Decision }
  | { readonly decided: Decision };

const POLL_MS = 50;
/** A rank that was blamed for the failure but is alive gets this long to join in. */
const CULPRIT_PATIENCE_MS = 3000;
/** Followers outwait the leader, which decides when its own time is up. */
const FOLLOWER_GRACE_MS = 5000;

/** More than half of the ranks not known to be dead; in a tie, the side with the lowest. */
function isMajority(group: readonly number[], undead: readonly number[]): boolean {
  const votes = 2 * group.length;
  return votes > undead.length || (votes === undead.length && group.includes(undead[0]));
}

/** A call that ranks disagree on does not count, even where it ended. */
const lastSoundCall = ({ finished, failure }: Report): number =>
  Math.min(finished, (failure?.call ?? Infinity) - 1);

export class Shrinker {
  readonly state: ShrinkState = { attempts: 0, willing: false, promised: -1 };

  constructor(private readonly witness: Witness) {}

  hear(message: ShrinkMessage): void {
    const { state } = this;
    if ('decided' in message) {
      state.decision ??= message.decided;
    } else if ('prepare' in message) {
      state.promised = Math.max(state.promised, message.prepare);
    } else if (message.accept >= state.promised) {
      state.promised = message.accept;
      state.accepted = { ballot: message.accept, decision: message.decision };
    }
  }

  async run(timeoutMs: number, cancelled: AbortSignal): Promise<Decision> {
    const { state, witness } = this;
    Object.assign(state, { attempts: state.attempts + 1, willing: true, noMajority: undefined });
    const began = performance.now();
    const passedOver = new Set(this.#culprits());
    try {
      while (!state.decision) {
        const waitedMs = performance.now() - began;
        if (cancelled.aborted || waitedMs > timeoutMs + FOLLOWER_GRACE_MS) {
          const message = `The ranks did not agree on a new group within ${duration(waitedMs)}. Call shrink() on every survivor.`;
          throw new HcclError('HCCL_E_TIMEOUT', message);
        }
        if (!(await this.#hasLeader(passedOver))) await this.#lead(passedOver, waitedMs, timeoutMs);
        if (!state.decision) await sleep(POLL_MS * (1 + Math.random()));
      }
    } finally {
      state.willing = false;
    }
    if (state.decision.ranks.includes(witness.directory.spec.rank)) return state.decision;
    throw new HcclError(
      'HCCL_E_UNAVAIL',
      `This rank was too late to shrink: ${ranksPhrase(state.decision.ranks)} went on without it. It should exit.`,
    );
  }

  #culprits(): number[] {
    const { failure, directory } = this.witness;
    return (failure?.worldRanks ?? []).map((rank) => directory.spec.worldRanks.indexOf(rank));
  }

  #learn(answer: Answer): ShrinkState | undefined {
    const theirs = isReport(answer) ? answer.shrink : undefined;
    this.state.decision ??= theirs?.decision;
    return theirs;
  }

  /** Whether another rank has ended the same attempt for lack of a majority. */
  #gaveUp(theirs: ShrinkState | undefined): boolean {
    return theirs?.noMajority !== undefined && theirs.attempts >= this.state.attempts;
  }

  async #hasLeader(passedOver: Set<number>): Promise<boolean> {
    for (let rank = 0; rank < this.witness.directory.spec.rank; rank++) {
      if (passedOver.has(rank)) continue;
      const theirs = this.#learn(await this.witness.ask(rank));
      if (this.state.decision || theirs?.willing) return true;
      if (this.#gaveUp(theirs)) this.#giveUp(theirs!.noMajority!);
      if (!theirs) passedOver.add(rank);
    }
    return false;
  }

  async #lead(passedOver: Set<number>, waitedMs: number, timeoutMs: number): Promise<void> {
    const { state, witness } = this;
    const { size, spec } = witness.directory;
    const ballot = (Math.floor(state.promised / size) + 1) * size + spec.rank;
    const answers = await witness.survey({ shrink: { prepare: ballot } });
    const states = [...answers.values()].flatMap((answer) => this.#learn(answer) ?? []);
    // Two leaders could outbid each other for ever, so a rank that answers may lead again.
    for (const [rank, answer] of answers) if (isReport(answer)) passedOver.delete(rank);
    state.promised = states.reduce(
      (most, { promised }) => Math.max(most, promised),
      state.promised,
    );
    if (state.decision || state.promised > ballot) return;

    const undead = [...answers.keys()].filter((rank) => {
      const answer = answers.get(rank);
      return answer === 'silent' || (isReport(answer) && answer.state !== 'left');
    });
    const reportOf = (rank: number): Report => answers.get(rank) as Report;
    const ranks = undead.filter((rank) => reportOf(rank).shrink?.willing);
    const absent = undead.filter((rank) => !ranks.includes(rank));
    const patience = (rank: number): number => {
      const silent = answers.get(rank) === 'silent';
      if (this.#gaveUp(reportOf(rank).shrink)) return 0;
      if (this.#culprits().includes(rank)) return silent ? 0 : CULPRIT_PATIENCE_MS;
      return silent ? witness.heartbeatTimeoutMs : Infinity;
    };
    if (absent.some((rank) => waitedMs < Math.min(patience(rank), timeoutMs))) return;
    if (!isMajority(ranks, undead)) {
      this.#giveUp(
        `Only ${ranksPhrase(ranks)} can shrink, which is no majority: ${ranksPhrase(absent)} may ` +
          'be alive and form a group too. Restore the network or end those ranks, and try again.',
      );
    }
    this.#checkNotOutlived(ranks, undead, answers);

    const earlier = states
      .flatMap(({ accepted }) => accepted ?? [])
      .sort((a, b) => b.ballot - a.ballot);
    const lost = ranks.flatMap((rank) => reportOf(rank).failure?.lostPlanes ?? []);
    const decision = earlier.at(0)?.decision ?? {
      ranks,
      lastCommonCall: ranks.reduce(
        (least, rank) => Math.min(least, lastSoundCall(reportOf(rank))),
        Infinity,
      ),
      lostPlanes: [...new Set([...spec.lostPlanes, ...lost])],
    };
    const votes = await witness.survey({ shrink: { accept: ballot, decision } }, ranks);
    const accepting = ranks.filter(
      (rank) => this.#learn(votes.get(rank)!)?.accepted?.ballot === ballot,
    );
    if (!isMajority(accepting, undead)) return;
    // Ranks that are left out hear it too: when they call `shrink`, nobody may be left to ask.
    const listening = undead.filter((rank) => isReport(answers.get(rank)));
    await witness.survey({ shrink: { decided: decision } }, listening);
  }

  /** Ranks that were silent cannot tell whether the dead died, or shrank and finished the job. */
  #checkNotOutlived(ranks: number[], undead: number[], answers: Map<number, Answer>): void {
    const { failure, departures } = this.witness;
    const culprits = this.#culprits();
    if (!failure?.silent || !ranks.every((rank) => culprits.includes(rank))) return;
    const everybody = [...answers.keys()].filter(
      (rank) => undead.includes(rank) || !departures.has(rank),
    );
    if (isMajority(ranks, everybody)) return;
    const ended = everybody.filter((rank) => !undead.includes(rank));
    this.#giveUp(
      `This rank was too late to shrink: while it was silent, ${ranksPhrase(ended)} may have ` +
        'gone on without it, and ended since. It should exit.',
    );
  }

  #giveUp(reason: string): never {
    this.state.noMajority = reason;
    throw new HcclError('HCCL_E_UNAVAIL', reason);
  }
}
