import { setMaxListeners } from 'node:events';
import { dial, type DialError } from '@hcomm/base-comm/internal';
import { places } from './places.js';
import {
  type CommunicatorStatus,
  statusCredentials,
  type StatusReply,
  type StatusRequest,
} from './server.js';

export interface HostStatus {
  /** Every communicator that has a rank on this host, with all its ranks. */
  readonly communicators: readonly CommunicatorStatus[];
  /** Ranks' processes that gave no answer. */
  readonly unanswered: readonly { readonly pid: number; readonly reason: string }[];
}

const TICK_MS = 100;
const DIAL_TICKS = 20;
const REPLY_MS = 30_000;

/** Asks this user's ranks on this host what they and their peers are doing. */
export async function hostStatus(onlyPid?: number): Promise<HostStatus> {
  const sockets = places().filter(({ pid }) => pid === (onlyPid ?? pid));
  const communicators: CommunicatorStatus[] = [];
  const unanswered: { pid: number; reason: string }[] = [];
  // Unlike `AbortSignal.timeout`, this timer keeps the process alive.
  const tooLate = new AbortController();
  setMaxListeners(0, tooLate.signal);
  let ticks = 0;
  const ticker = setInterval(() => ++ticks >= DIAL_TICKS && tooLate.abort(), TICK_MS);
  const opened = await Promise.all(
    sockets.map(({ pid, target, forget }) =>
      dial(target, statusCredentials(process.env.HOME), tooLate.signal).catch(
        ({ listenerGone, failure, message }: DialError) => {
          const reason =
            failure === 'secret' ? 'it has another home directory than this shell' : message;
          if (listenerGone) forget();
          else unanswered.push({ pid, reason });
        },
      ),
    ),
  );
  clearInterval(ticker);
  for (const connection of opened) {
    if (!connection) continue;
    const timer = setTimeout(() => connection.close(), REPLY_MS);
    connection.send<StatusRequest>({ type: 'status', known: communicators.map(({ id }) => id) });
    const reply = await connection.next<StatusReply>().catch(() => undefined);
    communicators.push(...(reply?.communicators ?? []));
    clearTimeout(timer);
    connection.close();
  }
  return { communicators, unanswered };
}
