import { createHash, createHmac, randomBytes } from 'node:crypto';
import { isLoopback } from '../../common/address.js';
import { type EncryptMode, encrypts } from '../../config-mgr/encryption.js';
import type { Connection } from './connection.js';
import { NoiseHandshake } from './noise.js';

/** It also covers the messages that `@hcomm/coll-comm-mgr` sends over these connections. */
export const HCCP_VERSION = 4;
/** Some firewalls forget a flow after 25 s. */
const KEEPALIVE_MS = 15_000;

export interface Credentials {
  /** Names the job, so that other jobs' listeners are told from a wrong secret. */
  readonly job: string;
  readonly secret: string;
  /** `auto` if left out. */
  readonly encrypt?: EncryptMode;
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
  | { type: 'proof'; noise: unknown }
  | { type: 'rejected'; why: unknown };

/** Each end's payload. A connection is encrypted if either wants that, so none can be downgraded. */
interface Terms {
  readonly mode: EncryptMode;
  readonly encrypts: boolean;
}

const digestOf = (job: string): string => createHash('sha256').update(job).digest('hex');

/** One end's part of the Noise handshake. The listener's nonce makes an old proof useless. */
class Proofs {
  readonly #noise: NoiseHandshake;
  readonly #ours: Terms;
  #theirs: Terms | undefined;

  constructor(
    private readonly connection: Connection,
    { job, secret, encrypt: mode = 'auto' }: Credentials,
    dials: boolean,
    nonce: unknown,
  ) {
    const { localAddress: near, remoteAddress: far } = connection.socket;
    const leavesHost = far !== near && !isLoopback(far ?? '');
    if (leavesHost) connection.socket.setKeepAlive(true, KEEPALIVE_MS);
    this.#ours = { mode, encrypts: encrypts(mode, leavesHost) };
    const prologue = Buffer.from(JSON.stringify([HCCP_VERSION, job, nonce]));
    const presharedKey = createHmac('sha256', secret).update('hccp').digest();
    this.#noise = new NoiseHandshake(dials, prologue, presharedKey);
  }

  give(): void {
    const noise = this.#noise.write(Buffer.from(JSON.stringify(this.#ours))).toString('base64');
    this.connection.send<Greeting>({ type: 'proof', noise });
  }

  accepts(message: Greeting): boolean {
    if (message.type !== 'proof' || typeof message.noise !== 'string') return false;
    const payload = this.#noise.read(Buffer.from(message.noise, 'base64'));
    this.#theirs = payload && (JSON.parse(payload.toString()) as Terms);
    return payload !== undefined;
  }

  conclude(): void {
    const [noise, theirs] = [this.#noise, this.#theirs!];
    this.connection.trust({
      encrypted: this.#ours.encrypts || theirs.encrypts,
      peerMode: theirs.mode,
      keys: (label) => noise.split(label),
    });
  }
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
  const nonce = randomBytes(16).toString('hex');
  const job = digestOf(credentials.job);
  connection.send<Greeting>({ type: 'hello', hccp: HCCP_VERSION, job, nonce });
  const answer = await connection.next<Greeting>();
  const proofs = new Proofs(connection, credentials, false, nonce);
  if (!proofs.accepts(answer)) throw reject(connection, 'secret');
  proofs.give();
  proofs.conclude();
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
  const proofs = new Proofs(connection, credentials, true, hello.nonce);
  proofs.give();
  if (!proofs.accepts(await connection.next<Greeting>())) throw new HandshakeRejected('secret');
  proofs.conclude();
}
