import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { dial, DialError } from '@hcomm/base-comm/internal';
import type { Directory } from '../common/world.js';
import type { Answer, Question, Report } from './report.js';

export interface QueryRequest {
  readonly type: 'query';
  readonly group: string;
  readonly question: Question;
}

export interface QueryReply {
  readonly type: 'report';
  readonly report: Report;
}

/** Patience is counted in ticks, so time in which this process did not run is not held against a peer. */
const TICK_MS = 100;
const QUERY_TICKS = 12;

/** Puts a question to a rank's control thread, over every plane at once. */
export async function query(
  directory: Directory,
  rank: number,
  question: Question,
): Promise<Answer> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  let ticks = 0;
  const timer = setInterval(() => ++ticks >= QUERY_TICKS && over.abort(), TICK_MS);
  const askOn = async (plane: number): Promise<Report> => {
    const route = directory.route(rank, plane, 'controlPorts');
    // A rank that hangs up is exiting, and the next try shows that.
    for (;;) {
      const connection = await dial(route, directory.credentialsOf(rank), over.signal).catch(
        // Other queries will give their descriptors back.
        (error: DialError) => (error.failure === 'local' ? sleep(TICK_MS) : Promise.reject(error)),
      );
      if (!connection) continue;
      if (over.signal.aborted) connection.close();
      over.signal.addEventListener('abort', () => connection.close());
      connection.send<QueryRequest>({ type: 'query', group: directory.spec.id, question });
      const reply = await connection.next<QueryReply>().catch(() => undefined);
      if (reply) return reply.report;
    }
  };
  try {
    return await Promise.any(directory.planesTo(rank).map(askOn));
  } catch (error) {
    const errors = (error as AggregateError).errors as unknown[];
    return errors.some((each) => each instanceof DialError && each.listenerGone)
      ? 'gone'
      : 'silent';
  } finally {
    clearInterval(timer);
    over.abort();
  }
}
