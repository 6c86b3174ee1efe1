import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Connection,
  dial,
  type DialError,
  familyOf,
  type DialTarget,
  type SocketConfig,
} from '@hcomm/base-comm/internal';
import { type ErrorCode, HcclError } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { runningMs } from '../common/clock.js';
import { duration } from '../common/phrases.js';
import { setDeadline } from '../common/timers.js';
import type { World } from '../common/world.js';
import {
  type BootstrapAddress,
  type GiveUp,
  type JoinRequest,
  BootstrapServer,
  type JoinResult,
  type Origin,
  OTHER_ORIGIN_REMEDY,
} from './server.js';

const TRY_MS = 10_000;
const PROBE_MS = 500;
const RETRY_MS = { first: 10, longest: 250, fallback: 400 };
/** How long the bootstrap server may take to say who is missing. */
const ANSWER_MS = 2000;

const REMEDIES: Partial<Record<DialError['failure'], string>> = {
  secret:
    'Set HCCL_SECRET to the same text on every rank, or share the key file ~/.hccl/key between the hosts.',
  whitelist: "Add this host's address to rank 0's HCCL_WHITELIST_FILE.",
  version: '',
};

export const placeOf = (host: string, port: number): string =>
  `${familyOf(host) === 'ipv6' ? `[${host}]` : host}:${port}`;

/** An error whose message begins with the one who opens the bootstrap server. */
const blameOpener = ({ opener }: BootstrapAddress, code: ErrorCode, rest: string): HcclError =>
  new HcclError(code, `${opener ?? 'Rank 0'}${rest}`, { ranks: opener ? [] : [0] });

class OtherOrigin extends Error {
  constructor(readonly origin: string) {
    super('another job meets there');
  }
}

/** A connection to this job's bootstrap server. It rejects with `DialError` or `OtherOrigin`. */
async function dialServer(
  route: DialTarget,
  { credentials, origin }: BootstrapAddress,
  signal: AbortSignal,
): Promise<Connection> {
  const connection = await dial(route, credentials, signal);
  if (origin === undefined) return connection;
  const close = (): void => connection.close();
  signal.addEventListener('abort', close);
  try {
    connection.send<Origin>({ type: 'origin', origin });
    const { origin: theirs = origin } = await connection.next<Origin>();
    if (theirs !== origin) throw new OtherOrigin(theirs);
    return connection;
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

/** Opens the bootstrap server. If its job already has one, there are two of this rank: that one says so. */
export async function serveBootstrap(
  point: BootstrapAddress,
  { whitelist }: SocketConfig,
): Promise<BootstrapServer | undefined> {
  const { credentials, hosts, ports, loopback, origin } = point;
  const host = loopback ? hosts[0] : undefined;
  let problem: unknown;
  for (const port of ports) {
    const bootstrap = new BootstrapServer({
      host,
      ports: [[port, port]],
      credentials,
      whitelist,
      origin,
    });
    try {
      await bootstrap.listen();
      return bootstrap;
    } catch (error) {
      problem = error;
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') break;
    }
    const route = { host: host ?? '127.0.0.1', port };
    const twin = await dialServer(route, point, AbortSignal.timeout(PROBE_MS)).catch(() => null);
    twin?.close();
    if (twin) return undefined;
  }
  throw blameOpener(
    point,
    'HCCL_E_SYSCALL',
    ` cannot listen on port ${ports[0]} (${(problem as Error).message}). ` +
      'Set MASTER_PORT to a free port on every rank, and MASTER_ADDR to an address of this host.',
  );
}

/** One rank's side of the bootstrap. */
export class BootstrapClient {
  readonly #started = runningMs();
  #lastProblem = 'it did not answer';
  #otherOrigin: string | undefined;

  constructor(
    private readonly point: BootstrapAddress,
    private readonly sockets: SocketConfig,
    private readonly timeoutMs: number,
    private readonly cancelled: AbortSignal,
  ) {}

  /** Ranks start in any order, so it keeps trying every place where the bootstrap server may open. */
  async connect(): Promise<Connection> {
    const { hosts, ports } = this.point;
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const stop = (): void => over.abort();
    const cancelDeadline = setDeadline(this.timeoutMs, stop);
    this.cancelled.addEventListener('abort', stop);
    const places = hosts.flatMap((host) => ports.map((port) => ({ host, port })));
    try {
      return await Promise.race(places.map((place, i) => this.reach(place, i === 0, over.signal)));
    } finally {
      stop();
      cancelDeadline();
    }
  }

  async join(connection: Connection, request: JoinRequest): Promise<World> {
    const left = this.timeoutMs - (runningMs() - this.#started);
    const giveUp: GiveUp = { type: 'giveUp', waitedMs: this.timeoutMs };
    const leave = (): void => connection.close();
    const deadlines = [
      setDeadline(left, () => connection.send(giveUp)),
      setDeadline(left + ANSWER_MS, leave),
    ];
    this.cancelled.addEventListener('abort', leave);
    connection.send(request);
    const result = await connection.next<JoinResult>().catch(() => undefined);
    for (const cancel of deadlines) cancel();
    leave();
    if (result?.type === 'world') return result.world;
    if (result) {
      const { code, message, worldRanks } = result.failure;
      throw new HcclError(code, message, { ranks: worldRanks });
    }
    const message =
      ', where the ranks meet, ended or stopped before all had joined. Its own output says why.';
    throw blameOpener(this.point, 'HCCL_E_REMOTE', message);
  }

  /** Dials one place until it answers. */
  async reach(
    { host, port }: { host: string; port: number },
    likely: boolean,
    over: AbortSignal,
    longestPauseMs = RETRY_MS.longest,
  ): Promise<Connection> {
    const family = { AF_INET: 4, AF_INET6: 6, any: 0 }[this.sockets.socketFamily ?? 'any'];
    const pause = (ms: number): Promise<void> =>
      sleep(ms, undefined, { signal: over }).catch(() => undefined);
    if (!likely) await pause(RETRY_MS.fallback);
    for (let delay = RETRY_MS.first; !over.aborted; delay = Math.min(2 * delay, longestPauseMs)) {
      const attempt = new AbortController();
      const stop = (): void => attempt.abort();
      const cancelDeadline = setDeadline(TRY_MS, stop);
      over.addEventListener('abort', stop);
      try {
        return await dialServer({ host, port, family }, this.point, attempt.signal);
      } catch (error) {
        const { failure, message } = error as DialError;
        if (failure in REMEDIES) {
          const refusal = `The bootstrap server at ${placeOf(host, port)} refused this rank: ${message}.`;
          throw new HcclError('HCCL_E_TCP_CONNECT', `${refusal} ${REMEDIES[failure]}`.trim());
        }
        if (error instanceof OtherOrigin) this.#otherOrigin = error.origin;
        if (likely && !over.aborted) this.#lastProblem = message;
      } finally {
        cancelDeadline();
        over.removeEventListener('abort', stop);
      }
      await pause(likely ? delay : RETRY_MS.fallback);
    }
    throw this.#noServer();
  }

  #noServer(): HcclError {
    const { hosts, ports, origin } = this.point;
    const other =
      this.#otherOrigin === undefined
        ? ''
        : ` Ranks of \`${printable(this.#otherOrigin)}\` met there, but this job is ` +
          `\`${printable(origin!)}\`. ${OTHER_ORIGIN_REMEDY}`;
    return blameOpener(
      this.point,
      'HCCL_E_TIMEOUT',
      ` was not found at ${placeOf(hosts[0], ports[0])} within ${duration(this.timeoutMs)}: ` +
        `${this.#lastProblem}. Check that it has started and that MASTER_ADDR and MASTER_PORT ` +
        `lead to it, or raise HCCL_CONNECT_TIMEOUT.${other}`,
    );
  }
}
