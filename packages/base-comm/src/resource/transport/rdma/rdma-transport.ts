import { addon } from '../../../common/addon.js';
import type { NativeHandle } from '../../../common/channel-handle.js';
import { ConnectionEnded, descriptorOf } from '../../hccp/connection.js';
import type { Proposal, SetUp, Transport } from '../transport.js';
import { choosePorts, plainAddress, type Port } from './ports.js';
import { Rail, type RailEnd } from './rail.js';

/** Either side may end the attempt with `why` in its turn. `ends` has one or `null` per plane. */
interface RailsFrame extends Proposal {
  readonly ends?: readonly (RailEnd | null)[];
  readonly why?: string;
}

class PeerDeclined extends Error {}

/** One end's attempt. The steps throw what stands in the way. */
class Attempt {
  readonly #over = new AbortController();
  #rails: (Rail | undefined)[] = [];

  constructor(private readonly setUp: SetUp<NativeHandle>) {}

  async run(steps: (attempt: Attempt) => Promise<void>): Promise<boolean> {
    const { handle, connections, eager, passOver } = this.setUp;
    void connections[0].ended.then(() => this.#over.abort(new ConnectionEnded(false)));
    try {
      await steps(this).catch((error: Error) => {
        if (error instanceof ConnectionEnded) throw error;
        const theirs = error instanceof PeerDeclined;
        if (!theirs) this.send({ why: error.message });
        passOver(`RDMA is not used: ${theirs ? "on the peer's side, " : ''}${error.message}`);
        this.#keep(() => false);
      });
      const ids = this.rails.map(({ id }) => id);
      if (ids.length === 0) return false;
      addon().attachRails(handle.id, ids, descriptorOf(connections[0].socket), Number(eager));
      for (const connection of connections) connection.close();
      return true;
    } finally {
      this.#over.abort();
      this.#keep(() => false);
    }
  }

  get signal(): AbortSignal {
    return this.#over.signal;
  }

  get rails(): Rail[] {
    return this.#rails.filter((rail) => rail !== undefined);
  }

  get ends(): RailsFrame['ends'] {
    return this.#rails.map((rail) => rail?.end ?? null);
  }

  open(): void {
    const { connections, rdma, encrypted, accesses } = this.setUp;
    const mode = encrypted ? 'rings' : accesses ? 'access' : 'arrays';
    const ports: (Port | undefined)[] = choosePorts(addressesOf(connections), rdma);
    const count = mode === 'access' ? 1 : ports.filter(Boolean).length;
    for (const port of ports) this.#rails.push(port && new Rail(port, mode, count));
  }

  /** Keeps the planes that both ends have. Accesses stay in order only on one. */
  connect({ ends = [] }: RailsFrame): void {
    this.#keep((plane) => Boolean(ends[plane]));
    const first = this.#rails.findIndex(Boolean);
    if (first < 0) throw new Error('no plane has a device at both ends');
    if (this.setUp.accesses && !this.setUp.encrypted) this.#keep((plane) => plane === first);
    this.#rails.forEach((rail, plane) => rail?.connect(ends[plane]!, this.setUp.rdma));
  }

  send(fields: Pick<RailsFrame, 'ends' | 'why'>): void {
    this.setUp.connections[0].send<RailsFrame>({ type: 'rails', transport: 'rdma', ...fields });
  }

  async next(): Promise<RailsFrame> {
    return agreed(await this.setUp.connections[0].next<RailsFrame>());
  }

  #keep(wanted: (plane: number) => boolean): void {
    this.#rails = this.#rails.map((rail, plane) => (wanted(plane) ? rail : void rail?.close()));
  }
}

function agreed(frame: RailsFrame): RailsFrame {
  if (frame.why !== undefined) throw new PeerDeclined(String(frame.why));
  return frame;
}

function addressesOf(connections: SetUp<NativeHandle>['connections']): string[] {
  return connections.map(({ socket }) => {
    if (!socket.localAddress) throw new ConnectionEnded(false);
    return socket.localAddress;
  });
}

const isLoopback = (address: string): boolean => /^(127\.|::1$)/.test(plainAddress(address));

/** Reliable connections on RoCE v2 or InfiniBand. The probe is a write on each, and its echo. */
export const nativeRdma: Transport<NativeHandle> = {
  kind: 'RDMA',
  sharesMemory: false,

  accept(setUp) {
    if (addressesOf(setUp.connections).some(isLoopback)) {
      setUp.passOver('RDMA is not used: the two ends meet on loopback');
      return false;
    }
    return new Attempt(setUp).run(async (attempt) => {
      attempt.open();
      attempt.send({ ends: attempt.ends });
      attempt.connect(await attempt.next());
      await Promise.all(attempt.rails.map((rail) => rail.probe(attempt.signal)));
      attempt.send({});
    });
  },

  dial: (setUp, proposal: RailsFrame) =>
    new Attempt(setUp).run(async (attempt) => {
      agreed(proposal);
      attempt.open();
      attempt.connect(proposal);
      attempt.send({ ends: attempt.ends });
      // An echo that fails shows in the acceptor's verdict.
      void Promise.allSettled(attempt.rails.map((rail) => rail.echo(attempt.signal)));
      await attempt.next();
    }),
};
