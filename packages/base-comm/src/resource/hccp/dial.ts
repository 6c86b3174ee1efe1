import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection, ConnectionEnded } from './connection.js';
import {
  type Credentials,
  dialHandshake,
  HandshakeRejected,
  HCCP_VERSION,
  type Rejection,
} from './handshake.js';

/** Where a listener is, and optionally which local address to leave from. */
export type DialTarget =
  | {
      readonly host: string;
      readonly port: number;
      readonly localAddress?: string;
      readonly family?: number;
    }
  | { readonly path: string };

/** Some way to an authenticated connection. It rejects with `DialError`. */
export type Dial = (signal: AbortSignal) => Promise<Connection>;

export type DialFailure = Rejection | 'refused' | 'unreachable' | 'aborted' | 'local';

const EXPLANATIONS: Readonly<Record<Exclude<Rejection, 'version'>, string>> = {
  job: 'another program or job listens there',
  secret: 'the secrets differ',
  whitelist: 'this address is not on its whitelist',
};

const LOCAL_SHORTAGES = ['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS'];
const REDIAL_MS = 10;

export class DialError extends Error {
  constructor(
    readonly failure: DialFailure,
    message: string,
  ) {
    super(message);
  }

  /** The host itself said that the listener no longer exists. */
  get listenerGone(): boolean {
    return this.failure === 'refused' || this.failure === 'job';
  }
}

/** An authenticated connection. It rejects with `DialError`, and waits until `signal` fires. */
export async function dial(
  route: DialTarget,
  credentials: Credentials,
  signal?: AbortSignal,
  onConnect?: () => void,
): Promise<Connection> {
  while (!signal?.aborted) {
    const socket = connect({ ...route, allowHalfOpen: true });
    const connection = new Connection(socket);
    const giveUp = (): void => void socket.destroy(new Error('aborted'));
    signal?.addEventListener('abort', giveUp);
    try {
      await once(socket, 'connect');
      onConnect?.();
      // Dialling a closed port of one's own host can connect the socket to itself.
      if (!connectedToItself(connection)) {
        await dialHandshake(connection, credentials);
        return connection;
      }
    } catch (error) {
      const failure = signal?.aborted ? undefined : classify(error);
      if (failure) {
        connection.close();
        throw failure;
      }
    } finally {
      signal?.removeEventListener('abort', giveUp);
    }
    connection.close();
    await sleep(REDIAL_MS);
  }
  throw new DialError('aborted', 'it did not answer');
}

function connectedToItself({ socket }: Connection): boolean {
  const { localPort, remotePort, localAddress, remoteAddress } = socket;
  return localPort !== undefined && localPort === remotePort && localAddress === remoteAddress;
}

/** `undefined` for a listener that hung up: it is busy or dying, and the next try tells which. */
function classify(error: unknown): DialError | undefined {
  if (error instanceof HandshakeRejected) {
    const { rejection, peerVersion } = error;
    if (rejection !== 'version') return new DialError(rejection, EXPLANATIONS[rejection]);
    return new DialError(
      rejection,
      `it speaks HCCP version ${JSON.stringify(peerVersion)} and this rank version ` +
        `${HCCP_VERSION}; install the same release on every rank`,
    );
  }
  if (error instanceof ConnectionEnded) {
    return error.garbled ? new DialError('job', EXPLANATIONS.job) : undefined;
  }
  const { code = 'an unknown error' } = error as NodeJS.ErrnoException;
  if (code === 'ECONNRESET') return undefined;
  if (code === 'ECONNREFUSED') return new DialError('refused', 'nothing listens there');
  if (LOCAL_SHORTAGES.includes(code)) {
    return new DialError('local', `this process is out of descriptors or memory (${code})`);
  }
  return new DialError('unreachable', `it cannot be reached (${code})`);
}
