import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Connection } from './connection.js';

/** It also covers the messages that `@hcomm/coll-comm-mgr` sends over these connections. */
export const HCCP_VERSION = 2;

export interface Credentials {
  /** Names the job, so that other jobs' listeners are told from a wrong secret. */
  readonly job: string;
  readonly secret: string;
}

/** Why two ends that both speak HCCP will not talk. */
export type Rejection = 'job' | 'secret' | 'version' | 'whitelist';

export class HandshakeRejected extends Error {
  constructor(
    readonly rejection: Rejection,
    readonly peerVersion?: unknown,
  ) {
    super(`handshake rejected: ${rejection}`);
  }
}

// Nothing in these is trusted before the proof is checked.
type Greeting =
  | { type: 'hello'; hccp: unknown; job: unknown; nonce: unknown }
  | { type: 'proof'; nonce?: unknown; proof: unknown }
  | { type: 'rejected'; why: unknown };

const newNonce = (): string => randomBytes(16).toString('hex');

const digestOf = (job: string): string => createHash('sha256').update(job).digest('hex');

function proofOf({ job, secret }: Credentials, role: string, nonces: unknown[]): string {
  const transcript = JSON.stringify([HCCP_VERSION, role, job, ...nonces]);
  return createHmac('sha256', secret).update(transcript).digest('hex');
}

function proves(message: Greeting, expected: string): boolean {
  if (message.type !== 'proof' || typeof message.proof !== 'string') return false;
  const [given, wanted] = [Buffer.from(message.proof), Buffer.from(expected)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

export function reject(connection: Connection, why: Rejection): HandshakeRejected {
  connection.send<Greeting>({ type: 'rejected', why });
  connection.finish();
  return new HandshakeRejected(why);
}

/** The listener speaks first, so a dialler never sends anything to a stranger. */
export async function acceptHandshake(
  connection: Connection,
  credentials: Credentials,
): Promise<void> {
  const nonce = newNonce();
  const job = digestOf(credentials.job);
  connection.send<Greeting>({ type: 'hello', hccp: HCCP_VERSION, job, nonce });
  const answer = await connection.next<Greeting>();
  const nonces = [nonce, answer.type === 'proof' && answer.nonce];
  if (!proves(answer, proofOf(credentials, 'dial', nonces))) throw reject(connection, 'secret');
  connection.trust();
  connection.send<Greeting>({ type: 'proof', proof: proofOf(credentials, 'accept', nonces) });
}

export async function dialHandshake(
  connection: Connection,
  credentials: Credentials,
): Promise<void> {
  const hello = await connection.next<Greeting>();
  if (hello.type === 'rejected' && hello.why === 'whitelist') {
    throw new HandshakeRejected('whitelist');
  }
  if (hello.type !== 'hello' || hello.job !== digestOf(credentials.job)) {
    throw new HandshakeRejected('job');
  }
  if (hello.hccp !== HCCP_VERSION) throw new HandshakeRejected('version', hello.hccp);
  const nonce = newNonce();
  const nonces = [hello.nonce, nonce];
  connection.send<Greeting>({ type: 'proof', nonce, proof: proofOf(credentials, 'dial', nonces) });
  const answer = await connection.next<Greeting>();
  if (!proves(answer, proofOf(credentials, 'accept', nonces))) {
    throw new HandshakeRejected('secret');
  }
  connection.trust();
}
