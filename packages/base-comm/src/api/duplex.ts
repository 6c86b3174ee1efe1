// Opens the connections of one channel.
import { randomUUID } from 'node:crypto';
import { HcclError } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { EncryptMode } from '../config-mgr/encryption.js';
import { Channel, type ChannelOffer, NoTransport } from '../resource/channel.js';
import type { Connection, Message, Session } from '../resource/hccp/connection.js';
import { type Dial, dial, DialError } from '../resource/hccp/dial.js';
import { canEncrypt, type ChannelSupport } from '../resource/transport/index.js';
import type { TransportKind } from '../resource/transport/transport.js';
import type { Descriptor } from './descriptor.js';

export const JOB = 'hcomm endpoint';
const RING_BYTES = 256 * 1024;

/** Each direction has a lane for its messages, so that one Thread can send while another receives. */
export interface Duplex {
  readonly transport: TransportKind;
  /** Carries what the two ends say about memory. */
  readonly control: Connection;
  readonly outgoing: Channel;
  readonly incoming: Channel;
  /** The one of the two that also carries accesses and notifies. */
  readonly oneSided: Channel;
}

interface Opening extends Message {
  readonly type: 'open';
  readonly id: string;
}

/** The dialler sends on the first, which is one-sided. */
const newLanes = (support: ChannelSupport): Channel[] =>
  [true, false].map((oneSided) => new Channel(support, { oneSided }));

interface DialOptions {
  readonly support: ChannelSupport;
  readonly encrypt: EncryptMode;
  readonly shared: boolean;
  readonly signal: AbortSignal;
}

function checkEncryption(
  { encrypted, peerMode }: Session,
  { encrypt, support }: DialOptions,
): void {
  if (peerMode !== encrypt) {
    refuse(`connect: HCCL_ENCRYPT is ${encrypt} here but ${peerMode} at the peer. Set it alike.`);
  }
  if (encrypted && !canEncrypt(support.executor)) {
    refuse('connect: the addon finds no OpenSSL to encrypt with. Set HCCL_NATIVE=0.');
  }
}

/** Gives up when `signal` fires. */
export async function dialDuplex(
  { routes, secret }: Descriptor,
  how: DialOptions,
): Promise<Duplex> {
  const credentials = { job: JOB, secret, encrypt: how.encrypt };
  const dials = routes.map(
    (route): Dial =>
      (signal) =>
        dial(route, credentials, signal),
  );
  const ringBytes = how.shared ? RING_BYTES : undefined;
  const id = randomUUID();
  const lanes = newLanes(how.support);
  let control: Connection | undefined;
  const drop = (): void => [control, ...lanes].forEach((each) => each?.close());
  how.signal.addEventListener('abort', drop);
  try {
    control = await dials[0](how.signal);
    how.signal.throwIfAborted();
    checkEncryption(control.session!, how);
    control.send<Opening>({ type: 'open', id });
    await control.next();
    const [transport] = await Promise.all(
      lanes.map((lane, i) => lane.connect({ name: `${id} ${i}`, routes: dials, ringBytes })),
    );
    how.signal.throwIfAborted();
    return { transport, control, outgoing: lanes[0], incoming: lanes[1], oneSided: lanes[0] };
  } catch (cause) {
    drop();
    how.signal.throwIfAborted();
    if (cause instanceof HcclError) throw cause;
    if (cause instanceof NoTransport) {
      const message = `connect: ${cause.message}. Add tcp to HCCL_TRANSPORTS on both.`;
      throw new HcclError('HCCL_E_PARA', message, { cause });
    }
    const why = cause instanceof DialError ? cause.message : 'it hung up';
    const where = routes.map(({ host, port }) => `${host} port ${port}`).join(' and ');
    const message = `connect: cannot reach the endpoint at ${where}: ${why}. Check that it still exists, and its addresses.`;
    throw new HcclError('HCCL_E_TCP_CONNECT', message, { cause });
  } finally {
    how.signal.removeEventListener('abort', drop);
  }
}

interface Arriving {
  readonly control: Connection;
  readonly lanes: Channel[];
  readonly transports: TransportKind[];
}

/** The accepting end. It gathers a channel's connections as they come. */
export class DuplexAcceptor {
  readonly #arriving = new Map<string, Arriving>();
  #closed = false;

  constructor(
    private readonly support: ChannelSupport,
    private readonly onConnected: (duplex: Duplex) => void,
  ) {}

  readonly onRequest = (control: Connection, request: Message): void => {
    const { type, id } = request as Opening;
    if (this.#closed || type !== 'open' || this.#arriving.has(id)) return control.close();
    const arriving: Arriving = { control, lanes: newLanes(this.support), transports: [] };
    this.#arriving.set(id, arriving);
    void control.ended.then(() => this.#drop(id));
    control.send({ type: 'welcome' });
  };

  readonly onChannel = (offer: ChannelOffer): void => {
    const [id, index] = String(offer.name).split(' ');
    const arriving = this.#arriving.get(id);
    const lane = arriving?.lanes[Number(index)];
    if (!lane) return offer.decline();
    lane.accept(offer).then(
      (transport) => {
        const { control, lanes, transports } = arriving;
        if (transports.push(transport) < lanes.length || !this.#arriving.delete(id)) return;
        this.onConnected({
          transport,
          control,
          outgoing: lanes[1],
          incoming: lanes[0],
          oneSided: lanes[0],
        });
      },
      () => this.#drop(id),
    );
  };

  close(): void {
    this.#closed = true;
    for (const id of this.#arriving.keys()) this.#drop(id);
  }

  #drop(id: string): void {
    const { control, lanes = [] } = this.#arriving.get(id) ?? {};
    this.#arriving.delete(id);
    for (const each of [control, ...lanes]) each?.close();
  }
}
