import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { DialError } from '@hcomm/base-comm/internal';
import { setDeadline } from '../common/timers.js';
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

const PATIENCE_MS = 1200;
const RETRY_MS = 100;

/** Puts a question to a rank's control thread, over every plane at once. */
export async function query(
  directory: Directory,
  rank: number,
  question: Question,
): Promise<Answer> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const cancelDeadline = setDeadline(PATIENCE_MS, () => over.abort());
  const askOn = async (plane: number): Promise<Report> => {
    const options = { port: 'control', signal: over.signal } as const;
    // A rank that hangs up is exiting, and the next try shows that.
    for (;;) {
      const connection = await directory.dial(rank, plane, options).catch(
        // Other queries will give their descriptors back.
        (error: DialError) => (error.failure === 'local' ? sleep(RETRY_MS) : Promise.reject(error)),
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
    cancelDeadline();
    over.abort();
  }
}
