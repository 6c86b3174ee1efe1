import { type Command, run, Running, type StartOptions } from './process.js';

export type Family = 'IPv4' | 'IPv6';

/** Somewhere to start a rank. */
export interface Host {
  /** One for each plane. */
  readonly addresses: readonly string[];
  start(command: Command, options?: StartOptions): Running;
}

/** This machine, reached on loopback. */
export const localHost: Host = {
  addresses: ['127.0.0.1'],
  start: (command, options) => new Running(command, options),
};

export interface Traffic {
  readonly sent: number;
  readonly received: number;
}

/** The name of a plane's interface on every host, and of its bridge in the switch. */
export const interfaceOf = (plane: number): string => `plane${plane}`;

/** Runs several `ip` commands in a namespace, at the price of one process. */
export async function ip(namespace: string, commands: readonly string[]): Promise<void> {
  const batch = new Running(['ip', '-netns', namespace, '-batch', '-']);
  batch.child.stdin.end(commands.map((command) => `${command}\n`).join(''));
  await batch.output();
}

/** Where a host sits in its cluster. */
export interface Seat {
  readonly index: number;
  readonly namespace: string;
  readonly switchNamespace: string;
  readonly planes: number;
  readonly family: Family;
}

/** A network namespace with one cable to each plane. It has no route to anywhere else. */
export class TestHost implements Host {
  /** The name of the namespace. */
  readonly name: string;
  readonly addresses: readonly string[];
  readonly #seat: Seat;
  readonly #planes: readonly number[];

  constructor(seat: Seat) {
    this.#seat = seat;
    this.#planes = Array.from({ length: seat.planes }, (_, plane) => plane);
    this.name = seat.namespace;
    this.addresses = this.#planes.map((plane) =>
      seat.family === 'IPv4'
        ? `10.210.${plane}.${seat.index + 1}`
        : `fd00:210:${plane + 1}::${seat.index + 1}`,
    );
  }

  /** Lays the cables. The cluster calls it once, when the namespaces and bridges exist. */
  async wire(): Promise<void> {
    const { switchNamespace, family } = this.#seat;
    await ip(
      switchNamespace,
      this.#planes.flatMap((plane) => [
        `link add ${this.#port(plane)} type veth peer name ${interfaceOf(plane)} netns ${this.name}`,
        `link set ${this.#port(plane)} master ${interfaceOf(plane)} up`,
      ]),
    );
    const suffix = family === 'IPv4' ? '/24' : '/64 nodad';
    await ip(this.name, [
      'link set lo up',
      ...this.addresses.flatMap((address, plane) => [
        `address add ${address}${suffix} dev ${interfaceOf(plane)}`,
        `link set ${interfaceOf(plane)} up`,
      ]),
    ]);
  }

  /** The child's process id is the command's own, so signals reach it. */
  start(command: Command, options?: StartOptions): Running {
    return new Running(['ip', 'netns', 'exec', this.name, ...command], options);
  }

  /** Drops every packet in both directions, on one plane or all. The host sees no change. */
  cut(plane?: number): Promise<void> {
    const commands = this.#pick(plane).map((each) => `link set ${this.#port(each)} nomaster`);
    return ip(this.#seat.switchNamespace, commands);
  }

  restore(plane?: number): Promise<void> {
    const commands = this.#pick(plane).map(
      (each) => `link set ${this.#port(each)} master ${interfaceOf(each)}`,
    );
    return ip(this.#seat.switchNamespace, commands);
  }

  /** Limits what this host sends, on one plane or on each. */
  async shape(megabitsPerSecond: number, plane?: number): Promise<void> {
    const filter = `root tbf rate ${megabitsPerSecond}mbit burst 256kb latency 50ms`.split(' ');
    for (const device of this.#pick(plane).map(interfaceOf)) {
      await run(['tc', '-netns', this.name, 'qdisc', 'replace', 'dev', device, ...filter]);
    }
  }

  /** The bytes that have crossed a plane's interface, headers included. */
  async traffic(plane = 0): Promise<Traffic> {
    const show = ['-json', '-stats', 'link', 'show', interfaceOf(plane)];
    const [{ stats64 }] = JSON.parse(await run(['ip', '-netns', this.name, ...show])) as {
      stats64: Record<'tx' | 'rx', { bytes: number }>;
    }[];
    return { sent: stats64.tx.bytes, received: stats64.rx.bytes };
  }

  /** This host's TCP sockets in a state, as local `address:port`. */
  async sockets(state: 'listening' | 'established'): Promise<string[]> {
    const table = await this.start(['ss', '--no-header', '-tn', 'state', state]).output();
    return table.split('\n').flatMap((row) => row.trim().split(/\s+/)[2] ?? []);
  }

  #port(plane: number): string {
    return `h${this.#seat.index}p${plane}`;
  }

  #pick(plane: number | undefined): readonly number[] {
    if (plane === undefined) return this.#planes;
    if (this.#planes.includes(plane)) return [plane];
    throw new RangeError(`There is no plane ${plane}: the cluster has ${this.#planes.length}.`);
  }
}
