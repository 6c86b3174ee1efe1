import { setMaxListeners } from 'node:events';
import {
  type Connection,
  type Credentials,
  dial,
  DialError,
  type Endpoint,
  familyOf,
  unmapped,
} from '@hcomm/base-comm/internal';
import { listeningAt, type Member, type Port, type Route } from '../common/member.js';
import { listOf } from '../common/phrases.js';
import { setDeadline } from '../common/timers.js';
import { type Candidate, candidateAt, candidates, dialsOut, pairedPlanes } from './candidates.js';
import { type Attempt, race } from './race.js';
import { standBy, type StandbyRequest, Standbys, STANDING_BY } from './standby.js';

/** Stands for a peer's standby connections, among its addresses. */
const STANDBY = 'the connections that it dials from behind its NAT';

/** Each rank's listener has its own identity, so that a reused port is not taken for the rank. */
export const credentialsOf = (credentials: Credentials, worldRank: number): Credentials => ({
  ...credentials,
  job: `${credentials.job} rank ${worldRank}`,
});

export interface DialOptions {
  readonly port: Port;
  readonly signal: AbortSignal;
  /** How long the peer's host may take to accept. The rank itself may be busy for any time. */
  readonly connectMs?: number;
}

/** What has been found out about the way to one peer. */
class Contact {
  hasCalled = false;
  /** Its addresses at which it has answered, or from which it has called. */
  readonly proven = new Set<string>();
  /** By place, why the last dials there failed. */
  readonly problems = new Map<string, string>();
  readonly standbys = { control: new Standbys(), data: new Standbys() };
}

/** Connects one thread of a rank to its peers, at the addresses that work. Ranks are world ranks. */
export class Dialler {
  #members: readonly Member[] = [];
  readonly #contacts = new Map<number, Contact>();
  readonly #closing = new AbortController();

  constructor(
    private readonly self: number,
    readonly credentials: Credentials,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  /** Learns the job's members. `endpoint` serves `ports` on this thread. */
  meet(members: readonly Member[], endpoint?: Endpoint, ports: readonly Port[] = []): void {
    const own = members[this.self];
    const known = this.#members.length;
    this.#members = members;
    if (!endpoint || own.outside === undefined) return;
    const { signal } = this.#closing;
    for (let peer = known; peer < members.length; peer++) {
      if (!this.#standsBy(own, members[peer])) continue;
      for (const port of ports.flatMap((each) => Array<Port>(STANDING_BY).fill(each))) {
        const request: StandbyRequest = { type: 'standby', from: this.self, port };
        void standBy(() => this.dial(peer, 0, { port, signal }), request, endpoint, signal);
      }
    }
  }

  acceptStandby(connection: Connection, { from, port }: StandbyRequest): void {
    if (this.#closing.signal.aborted) return connection.close();
    const { standbys, proven } = this.#contact(from);
    standbys[port].add(connection);
    proven.add(STANDBY);
  }

  noteCaller(peer: number, { socket }: Connection): void {
    const contact = this.#contact(peer);
    const source = unmapped(socket.remoteAddress);
    contact.hasCalled = true;
    if (listeningAt(this.#members[peer], source)) contact.proven.add(source);
  }

  /** Until then, a refusal may come from a firewall, and says nothing of the peer's life. */
  hasMet(peer: number): boolean {
    const sameStack = this.#members[peer].network === this.#members[this.self].network;
    const { hasCalled, proven } = this.#contact(peer);
    return sameStack || hasCalled || proven.size > 0;
  }

  /** Where the last dials failed, and why. */
  tried(peer: number): string {
    return listOf([...this.#contact(peer).problems].map(([place, why]) => `${place} (${why})`));
  }

  /** One per plane that the two share. */
  routes(peer: number): Route[] {
    const [own, other] = [this.#members[this.self], this.#members[peer]];
    const planes = pairedPlanes(own, other);
    if (planes.length > 0) {
      return planes.map((plane) => ({
        plane,
        near: own.addresses[plane],
        far: other.addresses[plane],
      }));
    }
    const [{ near, far }] = this.#candidates(peer);
    return [{ plane: 0, near, far }];
  }

  /** On one of `routes`. A pair with only one may take any of the peer's addresses. */
  dial(peer: number, plane: number, options: DialOptions): Promise<Connection> {
    const routes = this.routes(peer);
    if (routes.length > 1) {
      const route = routes.find((each) => each.plane === plane)!;
      return this.dialRoute(peer, route, options);
    }
    const standsBy = this.#standsBy(this.#members[peer], this.#members[this.self]);
    const ways = this.#candidates(peer);
    if (!standsBy) return this.#dialAny(peer, ways, options);
    // What only looks like NAT, such as a cluster's service address, leaves the usual way open.
    const at = this.#contact(peer).problems.size > 0 ? 0 : 1;
    return this.#dialAny(peer, [...ways.slice(0, at), STANDBY, ...ways.slice(at)], options);
  }

  /** The peer must listen at `far`. */
  dialRoute(peer: number, { near, far }: Route, options: DialOptions): Promise<Connection> {
    return this.#dialAny(peer, [candidateAt(this.#members[peer], near, far)], options, true);
  }

  close(): void {
    this.#closing.abort();
    for (const { standbys } of this.#contacts.values()) {
      for (const each of Object.values(standbys)) each.close();
    }
  }

  #standsBy(member: Member, peer: Member): boolean {
    return dialsOut(member, peer) && !dialsOut(peer, member);
  }

  #contact(peer: number): Contact {
    if (!this.#contacts.has(peer)) this.#contacts.set(peer, new Contact());
    return this.#contacts.get(peer)!;
  }

  #candidates(peer: number): Candidate[] {
    const { proven } = this.#contact(peer);
    const all = candidates(this.#members[this.self], this.#members[peer]);
    return all.sort((a, b) => Number(proven.has(b.far)) - Number(proven.has(a.far)));
  }

  async #dialAny(
    peer: number,
    ways: readonly (Candidate | typeof STANDBY)[],
    { port, signal, connectMs = Infinity }: DialOptions,
    binds = this.#members[this.self].chosePlanes,
  ): Promise<Connection> {
    const { proven, problems, standbys } = this.#contact(peer);
    const credentials = credentialsOf(this.credentials, peer);
    let verdict: DialError['failure'] = 'unreachable';

    const attemptAt = (way: (typeof ways)[number]): Attempt => {
      const far = way === STANDBY ? way : way.far;
      const place = way === STANDBY ? way : `${far} port ${way.ports[port]}`;
      const open: Attempt['dial'] = (over, onConnect) => {
        if (way === STANDBY) return standbys[port].take(over, onConnect);
        const localAddress = binds && familyOf(way.near) === familyOf(far) ? way.near : undefined;
        return dial(
          { host: far, port: way.ports[port], localAddress },
          credentials,
          over,
          onConnect,
        );
      };
      return {
        dial: async (over, onConnect) => {
          const connection = await withConnectLimit(open, connectMs, over, onConnect);
          proven.add(far);
          problems.delete(place);
          return connection;
        },
        failed: ({ failure, listenerGone, message }) => {
          problems.set(place, message);
          const certain = proven.has(far) || (way !== STANDBY && way.certain);
          if (failure === 'local' || (listenerGone && certain)) verdict = failure;
          return failure === 'local' || (listenerGone && proven.has(far));
        },
      };
    };
    const connection = await race(ways.map(attemptAt), signal);
    if (!connection) throw new DialError(verdict, this.tried(peer));
    return connection;
  }
}

async function withConnectLimit(
  open: Attempt['dial'],
  limitMs: number,
  signal: AbortSignal,
  onConnect: () => void,
): Promise<Connection> {
  if (limitMs === Infinity) return open(signal, onConnect);
  const late = new AbortController();
  const stop = (): void => late.abort();
  let connected = false;
  // A thread that was busy looks at its sockets once more first.
  const cancel = setDeadline(limitMs, () => setImmediate(() => connected || stop()));
  signal.addEventListener('abort', stop);
  try {
    return await open(late.signal, () => {
      connected = true;
      onConnect();
    });
  } finally {
    cancel();
    signal.removeEventListener('abort', stop);
  }
}
