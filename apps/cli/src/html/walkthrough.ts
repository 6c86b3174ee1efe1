import { ELEMENT_BYTES, type RankGraph } from '@hcomm/plugin-api';
import { formatTask, messageBytes, repeatOf } from '@hcomm/plugin-api/internal';
import {
  type Holding,
  type Place,
  type SteppedTask,
  stepThrough,
  type VerificationError,
  type VirtualRank,
} from '@hcomm/virtual';
import { formatBytes } from '../figures.js';
import { counted } from '../phrases.js';
import { GridPainter } from './grid.js';
import type { Arrow, Frame, Section, Walkthrough } from './model.js';

export type Fault = Pick<VerificationError, 'place'> &
  Partial<Pick<VerificationError, 'slice' | 'cycle'>>;

const MOST_NODES = 32;
const MOST_GROUPS = 16;
const MOST_FRAMES = 150;
const MOST_TASKS = 200_000;
const PLACES_LISTED_IN_GROUPS = 4;
const LINES_PER_PLACE = 8;
const LONGEST_LINE = 160;

/** The programs of one call, round by round. It opens on the first messages, or at the fault. */
export function walkthroughOf(
  heading: string,
  ranks: readonly VirtualRank[],
  graph: RankGraph | undefined,
  fault?: Fault,
): Section {
  const grouped = ranks.length > MOST_NODES;
  const run = stepThrough(ranks, {
    holdings: !grouped,
    maxTasks: fault ? 5 * MOST_TASKS : MOST_TASKS,
  });
  const all = run.stuck.length > 0 ? [...run.rounds, run.stuck] : run.rounds;
  const faulty = fault ? all.findLastIndex((tasks) => tasks.some(isAt(fault.place))) : -1;
  const end = faulty >= 0 ? faulty + 1 : fault ? all.length : Math.min(all.length, MOST_FRAMES);
  const first = Math.max(0, end - MOST_FRAMES);
  const showsFault = faulty >= 0 || (fault !== undefined && run.complete);

  const holdingsOf = (rounds: typeof all): Holding[] => rounds.flat().flatMap(({ wrote }) => wrote);
  const cuts = holdingsOf(all.slice(0, end)).map(({ slice }) => slice);
  const painter = grouped ? undefined : new GridPainter(ranks, cuts);
  const framer = new Framer(ranks, grouped ? Math.ceil(ranks.length / MOST_GROUPS) : 1);
  const inputs = (painter ? ranks : []).flatMap(({ result }, rank) =>
    result.inputs.map((slice) => ({ rank, slice, sources: [rank] })),
  );
  const start: Frame = {
    name: first === 0 ? 'Start' : `After round ${first}`,
    about: first === 0 ? 'each rank holds its input' : 'earlier rounds are left out',
    ...{ bytes: 0, arrows: [], tasks: [] },
    cells: painter?.paint([...inputs, ...holdingsOf(all.slice(0, first))]) ?? [],
  };
  const total = run.complete ? ` of ${run.rounds.length}` : '';
  const blamed = showsFault ? (fault!.cycle ?? [fault!.place]) : [];
  const frames = all.slice(first, end).map((tasks, i): Frame => {
    const stuck = tasks === run.stuck;
    return {
      name: stuck ? 'Stuck' : `Round ${first + i + 1}${total}`,
      ...framer.describe(tasks, stuck, first + i + 1 === end ? blamed : []),
      cells: painter?.paint(holdingsOf([tasks])) ?? [],
    };
  });
  frames.unshift(start);
  if (showsFault) {
    const { place, slice } = fault!;
    const columns = slice && painter ? painter.columnsOf(slice) : [];
    const nodes = blamed.map(({ rank }) => framer.nodeOf(rank));
    const cells = columns.map((column) => [place.rank, column] as const);
    frames.push({ ...frames.pop()!, fault: { nodes, cells } });
  }

  const about = [
    'In a round, every rank does what it can without waiting any longer.',
    grouped &&
      `The ${ranks.length} ranks are drawn in groups of ${framer.groupSize}, and only a few ranks' tasks are listed.`,
    painter?.sampled && 'The arrays have many pieces, of which a sample is shown.',
    !showsFault && (end < all.length || !run.complete) && `The rounds after ${end} are left out.`,
  ];
  const withData = frames.findIndex(({ bytes }) => bytes > 0);
  const busy = withData >= 0 ? withData : frames.findIndex(({ arrows }) => arrows.length > 0);
  return {
    ...{ kind: 'walkthrough', heading, about: about.filter(Boolean).join(' ') },
    ...{
      nodes: framer.nodeNames,
      grouped,
      frames,
      opensAt: showsFault ? frames.length - 1 : Math.max(0, busy),
    },
    hosts: graph && framer.hostsIn(graph),
    grid: painter?.grid.columns.length ? painter.grid : undefined,
  };
}

const isAt =
  ({ rank, thread = 0, step, pass = 0 }: Place) =>
  (task: SteppedTask): boolean =>
    task.rank === rank && task.thread === thread && task.step === step && task.pass === pass;

/** Describes rounds in terms of nodes, each of which is `groupSize` consecutive ranks. */
class Framer {
  readonly #repeats: boolean;

  constructor(
    private readonly ranks: readonly VirtualRank[],
    readonly groupSize: number,
  ) {
    this.#repeats = ranks[0].threads.some((program) => repeatOf(program).passes > 1);
  }

  get nodeNames(): string[] {
    const { groupSize, ranks } = this;
    return Array.from({ length: Math.ceil(ranks.length / groupSize) }, (_, node) => {
      const [first, last] = [node * groupSize, Math.min(ranks.length, (node + 1) * groupSize) - 1];
      return first === last ? String(first) : `${first}-${last}`;
    });
  }

  /** A group that spans hosts is drawn on all of them together. */
  hostsIn(graph: RankGraph): Walkthrough['hosts'] {
    const hosts = graph.instances(0);
    if (hosts.length < 2) return undefined;
    const spans: [first: number, last: number][] = [];
    hosts.forEach((ranks, host) => {
      for (const rank of ranks) (spans[this.nodeOf(rank)] ??= [host, host])[1] = host;
    });
    const byName = new Map<string, number[]>();
    spans.forEach(([first, last], node) => {
      const name = first === last ? String(first) : `${first}-${last}`;
      byName.set(name, [...(byName.get(name) ?? []), node]);
    });
    return [...byName].map(([name, nodes]) => ({ name, nodes }));
  }

  nodeOf(rank: number): number {
    return Math.floor(rank / this.groupSize);
  }

  describe(
    tasks: readonly SteppedTask[],
    stuck: boolean,
    blamed: readonly Place[],
  ): Omit<Frame, 'name' | 'cells'> {
    const transfers = tasks.flatMap((task) => (stuck ? waitsOf(task) : this.#transfersOf(task)));
    const arrows = new Map<string, Arrow>();
    for (const { kind, ...transfer } of transfers) {
      const [from, to] = [this.nodeOf(transfer.from), this.nodeOf(transfer.to)];
      const key = `${from} ${to} ${kind}`;
      arrows.set(key, { from, to, kind, bytes: (arrows.get(key)?.bytes ?? 0) + transfer.bytes });
    }
    const bytes = transfers.reduce((sum, transfer) => sum + transfer.bytes, 0);
    const traffic = `${counted(transfers.length, 'message')}, ${formatBytes(bytes)}`;
    const about = stuck ? `${counted(tasks.length, 'task')} can never finish` : traffic;
    return { about, bytes, arrows: [...arrows.values()], tasks: this.#listOf(tasks, blamed) };
  }

  #transfersOf({ rank, thread, task }: SteppedTask): Arrow[] {
    const { dtype } = this.ranks[rank].threads[thread];
    const elementBytes = ELEMENT_BYTES[dtype];
    if (task.kind === 'fold') {
      const bytes = messageBytes(task.target, task.wire, dtype);
      const kind = bytes === 0 ? 'signal' : task.operands.length > 1 ? 'reduce' : 'copy';
      const peers = task.operands.filter((operand) => typeof operand === 'number');
      return peers.map((from) => ({ from, to: rank, bytes, kind }));
    }
    if (task.kind === 'write' || task.kind === 'read') {
      const [from, to] = task.kind === 'write' ? [rank, task.peer] : [task.peer, rank];
      const bytes = task.local.count * elementBytes;
      return [{ from, to, bytes, kind: task.reduce ? 'reduce' : 'copy' }];
    }
    if (task.kind !== 'channelNotifyRecord') return [];
    return [{ from: rank, to: task.peer, bytes: 0, kind: 'signal' }];
  }

  #listOf(tasks: readonly SteppedTask[], blamed: readonly Place[]): Frame['tasks'] {
    const byPlace = new Map<string, SteppedTask[]>();
    for (const each of tasks.toSorted((a, b) => a.rank - b.rank || a.thread - b.thread)) {
      const { rank, thread, step, pass } = each;
      const threadName = this.ranks[rank].threads.length > 1 ? `, thread ${thread}` : '';
      const place = `rank ${rank}${threadName}, step ${step}${this.#repeats ? `, pass ${pass}` : ''}`;
      if (!byPlace.has(place)) byPlace.set(place, []);
      byPlace.get(place)!.push(each);
    }
    const most = this.groupSize > 1 ? PLACES_LISTED_IN_GROUPS : Infinity;
    return [...byPlace]
      .map(([place, own]) => ({ place, own, bad: blamed.some((each) => isAt(each)(own[0])) }))
      .sort((a, b) => Number(b.bad) - Number(a.bad))
      .slice(0, most)
      .map(({ place, own, bad }) => {
        const lines = own
          .slice(0, bad ? undefined : LINES_PER_PLACE)
          .map(({ rank, thread, task }) => {
            const line = formatTask(task, this.ranks[rank].threads[thread].op);
            return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
          });
        const rest = own.length - lines.length;
        return { place, bad, lines: rest > 0 ? [...lines, `and ${rest} more`] : lines };
      });
  }
}

/** From a task that is stuck to the ranks that it needs. */
function waitsOf({ rank, task }: SteppedTask): Arrow[] {
  const peers = task.kind === 'fold' ? task.operands : 'peer' in task ? [task.peer] : [];
  return peers
    .filter((peer) => typeof peer === 'number')
    .map((to) => ({ from: rank, to, bytes: 0, kind: 'stuck' }));
}
