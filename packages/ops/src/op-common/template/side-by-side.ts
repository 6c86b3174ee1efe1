// `together` needs every rank to be in step. Here the steps are aligned by playing all members'
// schedules in rounds: both ends of a message then put it in the same step, so no step can wait
// for a later one.
import { type FoldTask, ScheduleBuilder, type SendTask, type Task } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Group } from './group.js';

/** Records sends and reductions for the member `group.self`, on the schedule that it is given. */
export type Part = (schedule: ScheduleBuilder, group: Group) => void;

/** The options of `sideBySide`. */
export interface SideBySideOptions {
  /** Each round works one window behind the one before, as the stages of a `pipeline` do. */
  readonly pipelined?: boolean;
}

/** For each member and part, the round of each task, in the order of recording. */
export type Rounds = readonly (readonly (readonly number[])[])[];

/**
 * Runs schedules that share no data at the same time, whatever their steps, and also where they
 * use the same peers. Each part is recorded once for every member, so planning takes that much longer.
 */
export function sideBySide(
  schedule: ScheduleBuilder,
  group: Group,
  parts: readonly Part[],
  options?: SideBySideOptions,
): void {
  inRounds(schedule, group, parts, roundsOf(schedule, group.members, parts), options);
}

/** As `sideBySide`, with the rounds of an earlier call that had the same tasks. */
export function inRounds(
  schedule: ScheduleBuilder,
  group: Group,
  parts: readonly Part[],
  rounds: Rounds,
  { pipelined = false }: SideBySideOptions = {},
): void {
  const lags = pipelined && schedule.window !== Infinity;
  const steps: Task[][] = [];
  parts.forEach((part, index) => {
    const tasks = schedule.capture(() => part(schedule, group)).flat() as Message[];
    tasks.forEach((task, position) => {
      const round = rounds[group.self][index][position];
      (steps[round] ??= []).push({ ...task, lag: lags ? round : 0 });
    });
  });
  steps.forEach((step) => schedule.step(...step));
}

export function roundsOf(
  { dtype, op, window }: ScheduleBuilder,
  members: readonly number[],
  parts: readonly Part[],
): Rounds {
  const byPart = parts.map((part, index) => {
    const players = members.map((rank, self) => {
      const draft = new ScheduleBuilder({ dtype, op, window });
      return playerOf(
        rank,
        draft.capture(() => part(draft, { members, self })),
      );
    });
    play(players);
    const stuck = players.find(({ waiting }) => waiting.length > 0);
    if (!stuck) return players.map(({ rounds }) => rounds);
    refuse(
      `sideBySide: in part ${index}, rank ${stuck.rank} waits for ever in step ${stuck.step}. ` +
        `Each part must be able to run by itself, among the members of the group.`,
    );
  });
  return members.map((_, self) => byPart.map((rounds) => rounds[self]));
}

type Message = SendTask | FoldTask;

interface Turn {
  readonly player: Player;
  readonly task: Message;
  /** Counts the tasks of all the player's steps. */
  readonly position: number;
}

/** One member's way through one part. */
interface Player {
  readonly rank: number;
  readonly steps: readonly (readonly Message[])[];
  readonly rounds: number[];
  step: number;
  /** The tasks of that step that have no round yet. */
  waiting: Turn[];
}

function playerOf(rank: number, steps: readonly (readonly Task[])[]): Player {
  const other = steps.flat().find(({ kind }) => kind !== 'send' && kind !== 'fold');
  if (other) refuse(`sideBySide takes sends and reductions, but got a ${other.kind}. Use threads.`);
  return { rank, steps: steps as Player['steps'], rounds: [], step: -1, waiting: [] };
}

const peersOf = ({ operands }: FoldTask): number[] =>
  operands.filter((each) => typeof each === 'number');

/** In each round, every reduction whose messages are all on offer takes them. */
function play(players: readonly Player[]): void {
  const byRank = new Map(players.map((player) => [player.rank, player]));
  const offerOf = (from: number, to: number): Turn | undefined =>
    byRank.get(from)?.waiting.find(({ task }) => task.kind === 'send' && task.peer === to);

  /** Each reduction that can run now, with its sends. */
  const matchesOf = ({ rank, waiting }: Player): Turn[][] => {
    // A peer's messages arrive in order, so only the first task that names it can take one.
    const named = new Set<number>();
    return waiting.flatMap((turn) => {
      if (turn.task.kind !== 'fold') return [];
      const peers = peersOf(turn.task);
      const sends = peers.flatMap((peer) => (named.has(peer) ? [] : (offerOf(peer, rank) ?? [])));
      for (const peer of peers) named.add(peer);
      return sends.length === peers.length ? [[turn, ...sends]] : [];
    });
  };

  let unfinished = players;
  for (let round = 0; ; round++) {
    for (const player of unfinished) if (player.waiting.length === 0) advance(player);
    unfinished = unfinished.filter(({ waiting }) => waiting.length > 0);
    const due = withoutOvertaking(unfinished.flatMap(matchesOf));
    if (due.size === 0) return;
    for (const { player, position } of due) player.rounds[position] = round;
    for (const player of unfinished) player.waiting = player.waiting.filter((t) => !due.has(t));
  }
}

function advance(player: Player): void {
  const first = player.rounds.length;
  const tasks = player.steps[++player.step] ?? [];
  player.waiting = tasks.map((task, index) => ({ player, task, position: first + index }));
}

/** A send carries what a piece held when its step began, so no reduction into it may come first. */
function withoutOvertaking(matches: readonly Turn[][]): Set<Turn> {
  const due = new Set(matches.flat());
  const overtakes = ([{ player, task: fold }]: Turn[]): boolean =>
    player.waiting.some(
      (turn) =>
        turn.task.kind === 'send' &&
        !due.has(turn) &&
        turn.task.source.some((each) => (fold as FoldTask).target.includes(each)),
    );
  const rest = matches.filter((match) => !overtakes(match));
  return rest.length < matches.length ? withoutOvertaking(rest) : due;
}
