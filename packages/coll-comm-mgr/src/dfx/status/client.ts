import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { dial, type DialError } from '@hcomm/base-comm/internal';
import { HcclError } from '@hcomm/plugin-api';
import {
  type CommunicatorStatus,
  statusCredentials,
  type StatusReply,
  type StatusRequest,
  statusSocketPrefix,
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

function statusSockets(): { name: string; pid: number }[] {
  if (process.platform !== 'linux') {
    throw new HcclError('HCCL_E_NOT_SUPPORT', 'Running jobs can be found only on Linux.');
  }
  const pattern = new RegExp(`@(${statusSocketPrefix()}(\\d+)-[0-9a-f]+)`, 'g');
  const found = [...readFileSync('/proc/net/unix', 'latin1').matchAll(pattern)];
  return [...new Map(found.map(([, name, pid]) => [name, { name, pid: Number(pid) }])).values()];
}

/** Asks this user's ranks on this host what they and their peers are doing. */
export async function hostStatus(onlyPid?: number): Promise<HostStatus> {
  const sockets = statusSockets().filter(({ pid }) => pid === (onlyPid ?? pid));
  const communicators: CommunicatorStatus[] = [];
  const unanswered: { pid: number; reason: string }[] = [];
  // Unlike `AbortSignal.timeout`, this timer keeps the process alive.
  const tooLate = new AbortController();
  setMaxListeners(0, tooLate.signal);
  let ticks = 0;
  const ticker = setInterval(() => ++ticks >= DIAL_TICKS && tooLate.abort(), TICK_MS);
  const opened = await Promise.all(
    sockets.map(({ name, pid }) =>
      dial({ path: `\0${name}` }, statusCredentials(process.env.HOME), tooLate.signal).catch(
        ({ listenerGone, failure, message }: DialError) => {
          const reason =
            failure === 'secret' ? 'it has another home directory than this shell' : message;
          if (!listenerGone) unanswered.push({ pid, reason });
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
