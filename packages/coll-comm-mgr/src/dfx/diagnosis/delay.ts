import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../../common/failure.js';
import { capitalised, duration, listOf } from '../../common/phrases.js';
import { describeCall, type Fields } from '../flight-recorder.js';
import { blame, isReport, type Observer, TRIES } from '../report.js';
import type { Subject } from '../waits.js';
import { type Edge, type Reach, WaitGraph } from './wait-graph.js';

const REMEDY =
  'Find out what holds it up (`hccl status` shows every rank), or allow more time with `timeoutMs` or HCCL_EXEC_TIMEOUT.';
const USUAL_CAUSES = 'the network is slow or an event loop is blocked';
/** Ranks that all ask at once keep each other from answering, so they draw apart. */
const BACKOFF_MS_PER_RANK = 100;
const MOST_BACKOFF_MS = 4000;

/** Steps that a user wrote may never end, which is likelier than the usual causes. */
function causesOfStall(fields: Fields | undefined): string {
  if (fields?.algorithm === 'kernel') return `its code loops or waits for ever, or ${USUAL_CAUSES}`;
  if (fields?.definition === undefined) return USUAL_CAUSES;
  return `its steps wait for each other (\`hccl verify\` finds that), or ${USUAL_CAUSES}`;
}

/** Says who keeps `subject` from ending. */
export async function diagnoseDelay(
  observer: Observer,
  subject: Subject,
  waitedMs: number,
): Promise<Failure> {
  const backoffMs = Math.min(BACKOFF_MS_PER_RANK * observer.directory.size, MOST_BACKOFF_MS);
  for (let tries = 1; ; tries++) {
    const graph = new WaitGraph(observer);
    const failure = await findCulprits(observer, graph, subject, waitedMs);
    const { worldRanks: blamed } = failure;
    const inDoubt = blamed.length > 1 && blamed.some((rank) => graph.answerOf(rank) === 'silent');
    if (!inDoubt || tries === TRIES) return failure;
    await sleep(Math.random() * backoffMs);
    if (observer.over) return failure;
  }
}

async function findCulprits(
  observer: Observer,
  graph: WaitGraph,
  subject: Subject,
  waitedMs: number,
): Promise<Failure> {
  const { directory, recorder } = observer;
  const { self, own } = graph;
  const story = new Story(observer, graph);
  const time = duration(waitedMs);
  if (typeof subject === 'number') {
    const call = Math.min(subject, recorder.finished + 1);
    const waited = `Call ${call}, ${describeCall(recorder.fieldsOfCall(call))}, has waited ${time}`;
    const late = await graph.edges(self, own, call);
    if (late.length === 0) return slowCollective(observer, graph, call, waited);
    return story.tell(waited, late, await graph.follow(late));
  }
  const transfer = { ...subject, peer: directory.spec.worldRanks[subject.peer] };
  const waited = `${capitalised(story.who(self))} has waited ${time}`;
  const late = await graph.edges(self, own, transfer);
  if (late.length > 0) return story.tell(waited, late, await graph.follow(late));
  const goal = story.goal({ from: self, to: transfer.peer, via: own, subject: transfer });
  const message = `${waited} ${goal}. Both have made the call, so ${USUAL_CAUSES}. ${REMEDY}`;
  return blame(directory, 'HCCL_E_TIMEOUT', [subject.peer], message);
}

/** Every rank has made the call. The culprits are waited for in it, and wait for nobody. */
function slowCollective(
  observer: Observer,
  graph: WaitGraph,
  call: number,
  waited: string,
): Failure {
  const { directory, recorder } = observer;
  const slow = directory.spec.worldRanks.flatMap((worldRank, rank) => {
    const answer = graph.answerOf(worldRank);
    return isReport(answer) && answer.finished < call ? [{ rank, ...answer }] : [];
  });
  const awaited = new Set(slow.map(({ waitsFor }) => waitsFor));
  const stuck = slow.filter(({ rank, waitsFor }) => awaited.has(rank) && waitsFor < 0);
  const ranks =
    stuck.length > 0 ? stuck.map(({ rank }) => rank) : [recorder.progress[0]].filter((r) => r >= 0);
  const who = listOf(ranks.map((rank) => directory.describe(rank))) || 'its data';
  const message = `${waited} for ${who}. Every rank has made the call, so ${causesOfStall(recorder.fieldsOfCall(call))}. ${REMEDY}`;
  return blame(directory, 'HCCL_E_TIMEOUT', ranks, message);
}

/** Puts a chain of waits into words. Ranks are world ranks. */
class Story {
  constructor(
    private readonly observer: Observer,
    private readonly graph: WaitGraph,
  ) {}

  /** `waited` starts the sentence. A rank that itself waits for a late rank is not to blame. */
  tell(waited: string, late: readonly Edge[], { arrivals, exits }: Reach): Failure {
    const idle = [...arrivals.values()].filter(({ to }) => exits.get(to)!.length === 0);
    if (idle.length === 0) return this.#cycle(waited, late, exits);
    const chain = [idle[0]];
    while (chain[0].from !== this.graph.self) chain.unshift(arrivals.get(chain[0].from)!);
    const direct = typeof late[0].subject === 'number' && idle.every((edge) => late.includes(edge));
    const doing = (edge: Edge, link: string): string =>
      this.who(edge.to) + link + this.#doing(edge);
    const text = direct
      ? `for ${listOf(idle.map((edge) => doing(edge, ', which ')))}`
      : `${this.#hops(chain)}; ${listOf(idle.map((edge) => doing(edge, ' ')))}`;
    return timeout(idle, `${waited} ${text}. ${REMEDY}`);
  }

  who(worldRank: number): string {
    return this.observer.directory.describeWorldRank(worldRank);
  }

  goal({ to, via, subject, from }: Edge): string {
    const rank = this.#number(to);
    if (typeof subject !== 'number') {
      return `to ${subject.lane === 'send' ? 'send to' : 'receive from'} ${rank}${this.#place(via)}`;
    }
    return from === this.graph.self
      ? `for ${rank}`
      : `for ${rank} in call ${subject}${this.#place(via)}`;
  }

  #cycle(waited: string, late: readonly Edge[], exits: Reach['exits']): Failure {
    const chain = [late[0]];
    const start = (): number => chain.findIndex(({ from }) => from === chain.at(-1)!.to);
    while (start() < 0) chain.push(exits.get(chain.at(-1)!.to)![0]);
    const cycle = chain.slice(start());
    const ranks = [cycle[0].from, ...cycle.map(({ to }) => to)];
    const arrows = ranks.map((rank) => this.#number(rank).replace(/^rank /, '')).join(' → ');
    const remedy = cycle.every(({ subject }) => typeof subject !== 'number')
      ? 'Start the sends and receives together, with Promise.all or batchSendRecv.'
      : 'Make these calls in one order on all ranks, or start them together with Promise.all.';
    const message = `${waited} ${this.#hops(chain)}. That is a cycle (${arrows}). ${remedy}`;
    return timeout(typeof late[0].subject === 'number' ? late : cycle, message);
  }

  #hops([first, ...rest]: readonly Edge[]): string {
    const hops = rest.map((edge) => `${this.who(edge.from)} waits ${this.goal(edge)}`);
    return [this.goal(first), ...hops].join('; ');
  }

  #doing({ to, via }: Edge): string {
    const answer = this.graph.answerOf(to);
    if (!isReport(answer)) return answer === 'gone' ? 'is gone' : 'does not answer';
    const { started = 0, finished = 0 } = this.graph.activityOf(to, via) ?? {};
    const place = this.#place(via);
    if (started > finished) return `is still in call ${finished + 1}${place}`;
    return started === 0
      ? `has made no collective${place} yet`
      : `last made call ${started}${place}`;
  }

  #number(worldRank: number): string {
    const rank = this.observer.directory.spec.worldRanks.indexOf(worldRank);
    return rank < 0 ? `world rank ${worldRank}` : `rank ${rank}`;
  }

  #place({ id, name }: Edge['via']): string {
    return id === this.graph.own.id ? '' : ` of ${JSON.stringify(name)}`;
  }
}

function timeout(culprits: readonly Edge[], message: string): Failure {
  const worldRanks = culprits.map(({ to }) => to).sort((a, b) => a - b);
  return { code: 'HCCL_E_TIMEOUT', message, worldRanks };
}
