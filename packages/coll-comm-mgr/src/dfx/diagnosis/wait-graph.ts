// Who waits for whom, over all the communicators of a job. Ranks here are world ranks.
import { type Activity, type Answer, isReport, type Observer } from '../report.js';
import type { Subject, TransferWait } from '../waits.js';

/** `from` cannot go on until `to` makes its part of `subject`, a call of the communicator `via`. */
export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly via: Activity;
  readonly subject: Subject;
}

/** What can be reached from some first edges. */
export interface Reach {
  /** The edge by which each rank was first reached. */
  readonly arrivals: ReadonlyMap<number, Edge>;
  /** The edges that leave each of them. A rank with none could go on, but does not. */
  readonly exits: ReadonlyMap<number, readonly Edge[]>;
}

/** It asks each rank once, when that is first needed. */
export class WaitGraph {
  readonly self: number;
  /** This rank in the observer's communicator. */
  readonly own: Activity;
  readonly #answers = new Map<number, Answer>();

  constructor(private readonly observer: Observer) {
    const { rank, worldRanks } = observer.directory.spec;
    this.self = worldRanks[rank];
    this.own = observer.activity(true);
  }

  /** Of a rank that has been asked. */
  answerOf(rank: number): Answer {
    return this.#answers.get(rank)!;
  }

  activityOf(rank: number, { id }: Activity): Activity | undefined {
    return this.#activities(rank).find((each) => each.id === id);
  }

  /** To the ranks that have not made their part of `subject`. A transfer's peer is a world rank. */
  async edges(from: number, via: Activity, subject: Subject): Promise<Edge[]> {
    const others = typeof subject === 'number' ? via.members! : [subject.peer];
    const unasked = others.filter((rank) => !this.#answers.has(rank));
    for (const [rank, answer] of await this.observer.surveyWorld(unasked)) {
      this.#answers.set(rank, answer);
    }
    const hasMade = (theirs: Activity | undefined): boolean =>
      typeof subject === 'number'
        ? (theirs?.started ?? 0) >= subject
        : (theirs?.pending ?? []).some(({ lane, peer }) => peer === from && lane !== subject.lane);
    return others
      .filter((to) => !hasMade(this.activityOf(to, via)))
      .map((to) => ({ from, to, via, subject }));
  }

  /** Follows the calls that ranks await, but no further call of this rank. */
  async follow(first: readonly Edge[]): Promise<Reach> {
    const arrivals = new Map(first.map((edge) => [edge.to, edge]));
    const exits = new Map<number, readonly Edge[]>([[this.self, first]]);
    for (const rank of arrivals.keys()) {
      if (rank === this.self) continue;
      const edges: Edge[] = [];
      for (const via of this.#activities(rank)) {
        const subjects: Subject[] = via.members ? [via.finished + 1] : [];
        for (const subject of subjects.concat(via.awaited)) {
          edges.push(...(await this.edges(rank, via, subject)));
        }
      }
      exits.set(rank, edges);
      for (const edge of edges) if (!arrivals.has(edge.to)) arrivals.set(edge.to, edge);
    }
    return { arrivals, exits };
  }

  #activities(rank: number): readonly Activity[] {
    const answer = this.#answers.get(rank);
    return (isReport(answer) && answer.activities) || [];
  }
}

/**
 * Why a send does not end. `cycle`: its receiver waits for something that this rank does only
 * after it. `unwanted`: both are in `destroy()`, and no receive is under way.
 */
export type SendVerdict = 'cycle' | 'unwanted';

export async function diagnoseSend(
  observer: Observer,
  peer: number,
): Promise<SendVerdict | undefined> {
  const graph = new WaitGraph(observer);
  const send: TransferWait = { lane: 'send', peer: observer.directory.spec.worldRanks[peer] };
  const edges = await graph.edges(graph.self, graph.own, send);
  if (edges.length === 0) return undefined;
  if (graph.own.closing) {
    return graph.activityOf(send.peer, graph.own)?.closing ? 'unwanted' : undefined;
  }
  return (await graph.follow(edges)).arrivals.has(graph.self) ? 'cycle' : undefined;
}
