// The survivors agree on one group by single-decree Paxos. The lowest rank that wants to shrink
// proposes, and its first round doubles as the roll call.
//
// A rank that is gone may have died, or have gone on in another group and finished. So it leaves
// the electorate only if its last vote is known: it said so in its farewell, or it was seen to die
// while a lease from it held. That vote then counts in every later first round. Any two majorities
// therefore share a voter, or the later one knows a vote of the earlier.
import { setTimeout as sleep } from 'node:timers/promises';
import { HcclError } from '@hcomm/plugin-api';
import { runningMs } from '../../common/clock.js';
import { duration, ranksPhrase } from '../../common/phrases.js';
import { type Answer, isReport, type Question, type Report, type Observer } from '../report.js';
import type { Decision, LastVote, ShrinkMessage, ShrinkState, Vote } from './votes.js';

const POLL_MS = 50;
const CONFIRM_POLL_MS = 5;
/** How long the news that a neighbour saw a rank die may take. */
const WITNESS_MS = 1500;
/** A rank that was blamed for the failure but is alive gets this long to join in. */
const CULPRIT_PATIENCE_MS = 3000;
/** Followers outwait the leader, which decides when its own time is up. */
const FOLLOWER_GRACE_MS = 5000;

/** More than half of the electorate; in a tie, the side with its lowest rank. */
function isMajority(group: readonly number[], electorate: readonly number[]): boolean {
  const votes = 2 * group.length;
  return (
    votes > electorate.length || (votes === electorate.length && group.includes(electorate[0]))
  );
}

/** A call that ranks disagree on does not count, even where it ended. */
const lastSoundCall = ({ finished, failure }: Report): number =>
  Math.min(finished, (failure?.call ?? Infinity) - 1);

interface Proposal {
  readonly vote: Vote;
  readonly electorate: readonly number[];
  /** Those that are in `shrink`, and all that answer. */
  readonly willing: readonly number[];
  readonly listening: readonly number[];
}

export class Shrinker {
  readonly state: ShrinkState = { attempts: 0, willing: false, promised: -1 };
  /** The latest that each neighbour has told of. */
  readonly votes = new Map<number, Vote>();
  readonly lastVotes = new Map<number, LastVote>();
  /** When each rank was first found gone. */
  readonly #goneAt = new Map<number, number>();

  constructor(private readonly observer: Observer) {}

  hear(message: ShrinkMessage): void {
    const { state } = this;
    if ('decided' in message) {
      state.decision ??= message.decided;
    } else if ('prepare' in message) {
      state.promised = Math.max(state.promised, message.prepare);
    } else if ('voted' in message) {
      const { rank, voted } = message;
      if (voted.ballot > (this.votes.get(rank)?.ballot ?? -1)) this.votes.set(rank, voted);
    } else if (message.accept.ballot >= state.promised) {
      state.promised = message.accept.ballot;
      void this.#confirm((state.accepted = message.accept));
    }
  }

  async run(timeoutMs: number, cancelled: AbortSignal, prepared = false): Promise<Decision> {
    const { state, observer } = this;
    const attempts = state.attempts + 1;
    Object.assign(state, { attempts, willing: true, prepared, noMajority: undefined });
    const began = runningMs();
    const longestMs = timeoutMs + observer.leases.lengthMs + FOLLOWER_GRACE_MS;
    const passedOver = new Set(this.#culprits());
    try {
      while (!state.decision) {
        const waitedMs = runningMs() - began;
        if (cancelled.aborted || waitedMs > longestMs) {
          const message = `The ranks did not agree on a new group within ${duration(waitedMs)}. Call shrink() on every survivor.`;
          throw new HcclError('HCCL_E_TIMEOUT', message);
        }
        if (!(await this.#hasLeader(passedOver))) {
          const proposal = await this.#prepare(passedOver, waitedMs, timeoutMs);
          if (proposal) await this.#propose(proposal, cancelled);
        }
        if (!state.decision) await sleep(POLL_MS * (1 + Math.random()));
      }
    } finally {
      state.willing = false;
    }
    const { grown, ranks } = state.decision;
    if (grown ? prepared : ranks.includes(observer.directory.spec.rank)) return state.decision;
    throw new HcclError(
      'HCCL_E_UNAVAIL',
      `This rank was too late to shrink: ${ranksPhrase(ranks)} went on without it. It should exit.`,
    );
  }

  async #confirm(vote: Vote): Promise<void> {
    const { state, observer } = this;
    const { rank: self, worldRanks } = observer.directory.spec;
    const current = (): boolean => state.accepted === vote && !observer.left;
    const inform = async ([worldRank, expiry]: [number, number]): Promise<void> => {
      const rank = worldRanks.indexOf(worldRank);
      while (current() && performance.now() < expiry && !this.lastVotes.has(rank)) {
        const answer = await observer.ask(rank, { shrink: { voted: vote, rank: self } });
        if (isReport(answer) && answer.state !== 'starting') return;
        if (answer === 'gone' && !observer.isLinked(rank)) return;
        await sleep(POLL_MS);
      }
    };
    await Promise.all([...observer.leases.granted].map(inform));
    if (current()) state.confirmed = vote.ballot;
  }

  #culprits(): number[] {
    const { failure, directory } = this.observer;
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
    for (let rank = 0; rank < this.observer.directory.spec.rank; rank++) {
      if (passedOver.has(rank)) continue;
      const theirs = this.#learn(await this.observer.ask(rank));
      if (this.state.decision || theirs?.willing) return true;
      if (this.#gaveUp(theirs)) this.#giveUp(theirs!.noMajority!);
      if (!theirs) passedOver.add(rank);
    }
    return false;
  }

  /** The first round. Gives nothing if it is too early to decide, or another rank leads. */
  async #prepare(
    passedOver: Set<number>,
    waitedMs: number,
    timeoutMs: number,
  ): Promise<Proposal | undefined> {
    const { state, observer, lastVotes } = this;
    const { size, spec } = observer.directory;
    const ballot = (Math.floor(state.promised / size) + 1) * size + spec.rank;
    const answers = await observer.survey({ shrink: { prepare: ballot } });
    const states = [...answers.values()].flatMap((answer) => this.#learn(answer) ?? []);
    for (const [rank, answer] of answers) {
      if (answer === 'gone' && !this.#goneAt.has(rank)) this.#goneAt.set(rank, runningMs());
      if (!isReport(answer)) continue;
      // Two leaders could outbid each other for ever, so a rank that answers may lead again.
      passedOver.delete(rank);
      for (const last of answer.lastVotes ?? []) lastVotes.set(last.rank, last);
    }
    const earlier = [
      ...states.map(({ accepted }) => accepted),
      ...[...lastVotes.values()].map(({ vote }) => vote),
    ]
      .filter((vote) => vote !== undefined)
      .sort((a, b) => b.ballot - a.ballot)
      .at(0);
    state.promised = states.reduce(
      (most, { promised }) => Math.max(most, promised),
      Math.max(state.promised, earlier?.ballot ?? -1),
    );
    if (state.decision || state.promised > ballot) return undefined;

    const electorate = [...answers.keys()].filter((rank) => !lastVotes.has(rank));
    const reportOf = (rank: number): Report => answers.get(rank) as Report;
    const listening = electorate.filter((rank) => isReport(answers.get(rank)));
    const willing = listening.filter((rank) => reportOf(rank).shrink?.willing);
    const gone = electorate.filter((rank) => answers.get(rank) === 'gone');
    const absent = electorate.filter((rank) => !willing.includes(rank) && !gone.includes(rank));
    const patience = (rank: number): number => {
      const silent = answers.get(rank) === 'silent';
      if (this.#gaveUp(reportOf(rank).shrink)) return 0;
      // The odd rank of a mismatch has not been silent before, and may only be busy.
      const isLost = silent && observer.failure?.code !== 'HCCL_E_PARA';
      if (this.#culprits().includes(rank)) return isLost ? 0 : CULPRIT_PATIENCE_MS;
      return silent ? observer.heartbeatTimeoutMs : Infinity;
    };
    if (absent.some((rank) => waitedMs < Math.min(patience(rank), timeoutMs))) return undefined;
    if (!isMajority(willing, electorate)) {
      if (gone.some((rank) => runningMs() - this.#goneAt.get(rank)! < WITNESS_MS)) return undefined;
      this.#giveUp(
        isMajority([...willing, ...absent], electorate)
          ? `Only ${ranksPhrase(willing)} can shrink, which is no majority: ${ranksPhrase(absent)} ` +
              'may be alive and form a group too. Restore the network or let those ranks continue, and try again.'
          : `This rank was too late to shrink, and has no majority: ${ranksPhrase(gone)} may have gone ` +
              'on without it while they were out of contact, and ended since. It should exit.',
      );
    }

    const lost = willing.flatMap((rank) => reportOf(rank).failure?.lostPlanes ?? []);
    const decision = earlier?.decision ?? {
      ranks: willing,
      lastCommonCall: willing.reduce(
        (least, rank) => Math.min(least, lastSoundCall(reportOf(rank))),
        Infinity,
      ),
      lostPlanes: [...new Set([...spec.lostPlanes, ...lost])],
      grown: willing.every((rank) => reportOf(rank).shrink?.prepared),
    };
    return { vote: { ballot, decision }, electorate, willing, listening };
  }

  /** The second round. */
  async #propose(proposal: Proposal, cancelled: AbortSignal): Promise<void> {
    const { vote, electorate, willing, listening } = proposal;
    const { observer } = this;
    const confirmed: number[] = [];
    let question: Question = { shrink: { accept: vote } };
    for (let open = willing, pauseMs = CONFIRM_POLL_MS; ; question = {}) {
      const answers = await observer.survey(question, open);
      const stateOf = (rank: number): ShrinkState | undefined => this.#learn(answers.get(rank)!);
      open = open.filter((rank) => stateOf(rank)?.accepted?.ballot === vote.ballot);
      confirmed.push(...open.filter((rank) => stateOf(rank)!.confirmed === vote.ballot));
      open = open.filter((rank) => !confirmed.includes(rank) && !this.lastVotes.has(rank));
      if (isMajority(confirmed, electorate)) break;
      if (cancelled.aborted || !isMajority([...confirmed, ...open], electorate)) return;
      await sleep((pauseMs = Math.min(2 * pauseMs, 4 * POLL_MS)));
    }
    // Ranks that are left out hear it too: when they call `shrink`, nobody may be left to ask.
    await observer.survey({ shrink: { decided: vote.decision } }, listening);
  }

  #giveUp(reason: string): never {
    this.state.noMajority = reason;
    throw new HcclError('HCCL_E_UNAVAIL', reason);
  }
}
