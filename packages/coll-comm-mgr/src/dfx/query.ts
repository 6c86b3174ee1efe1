import { setMaxListeners } from 'node:events';
import { dial, DialError } from '@hcomm/base-comm';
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

const QUERY_MS = 1200;

/** Puts a question to a rank's control thread, over every plane at once. */
export async function query(
  directory: Directory,
  rank: number,
  question: Question,
): Promise<Answer> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const timer = setTimeout(() => over.abort(), QUERY_MS);
  const askOn = async (plane: number): Promise<Report> => {
    const route = directory.route(rank, plane, 'controlPorts');
    // A rank that hangs up is exiting, and the next try shows that.
    for (;;) {
      const connection = await dial(route, directory.credentialsOf(rank), over.signal);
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
    clearTimeout(timer);
    over.abort();
  }
}
