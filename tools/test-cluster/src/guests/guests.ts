import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, Running, type StartOptions } from '../process.js';
import type { Host } from '../test-host.js';
import { encode, onEvents } from './events.js';
import { type Image, makeImage } from './image.js';

const PLANES = [0, 1];
const LIFETIME_MS = 3_600_000;
const program = (name: string): string => fileURLToPath(new URL(`${name}.js`, import.meta.url));

/** An emulated machine with this one's files. Plane N is `ethN`, with the Soft-RoCE device `rxeN`. */
class Guest implements Host {
  readonly addresses: readonly string[];
  /** Runs the command that follows it in the guest, with its input, output, IPC channel and end. */
  readonly prefix: Command;
  #qemu: Running | undefined;
  readonly #standIns = createServer().unref();

  constructor(
    private readonly folder: string,
    private readonly index: number,
  ) {
    this.addresses = PLANES.map((plane) => `10.211.${plane}.${index + 1}`);
    this.prefix = [process.execPath, program('stand-in'), join(folder, `run${index}`)];
  }

  /** SIGTERM and SIGKILL reach the process in the guest. Other signals do not. */
  start(command: Command, options?: StartOptions): Running {
    return new Running([...this.prefix, ...command], { timeoutMs: 600_000, ...options });
  }

  shell(script: string): Promise<string> {
    return this.start(['sh', '-ec', script]).output();
  }

  /** A device's counters, such as `sent_pkts` and `rdma_recvs`. */
  async counters(plane = 0): Promise<Record<string, number>> {
    const lines = await this.shell(
      `cd /sys/class/infiniband/rxe${plane}/ports/1/hw_counters; grep . *`,
    );
    const pairs = [...lines.matchAll(/(\w+):(\d+)/g)];
    return Object.fromEntries(pairs.map(([, name, count]) => [name, Number(count)]));
  }

  /** Drops the RDMA packets that arrive on a plane, but for those of one traffic class. TCP passes. */
  async dropRdma(plane: number, exceptClass?: number): Promise<void> {
    const filter = `tc filter add dev eth${plane} ingress protocol ip`;
    await this.shell(`
      tc qdisc add dev eth${plane} ingress
      ${exceptClass ? `${filter} prio 1 u32 match ip tos ${exceptClass} 0xfc action pass` : ''}
      ${filter} prio 2 u32 match ip protocol 17 0xff action drop`);
  }

  /** Makes what this guest sends suffer, as in `loss 2%` or `delay 100ms`. */
  async impair(how: string): Promise<void> {
    await this.shell(PLANES.map((n) => `tc qdisc add dev eth${n} root netem ${how}`).join('\n'));
  }

  /** Undoes `dropRdma` and `impair`. */
  async restore(): Promise<void> {
    const lines = PLANES.flatMap((n) =>
      ['root', 'ingress'].map((at) => `qdisc del dev eth${n} ${at}`),
    );
    await this.shell(`echo '${lines.join('\n')}' | tc -force -batch - || true`);
  }

  async boot({ kernel, initramfs }: Image): Promise<void> {
    const { folder, index } = this;
    const agentPath = join(folder, `agent${index}`);
    const listener = createServer().listen(agentPath).unref();
    // A cable is a pair of datagram sockets, so neither guest has to start first.
    const end = (side: string, guest: number, plane: number): string =>
      `${side}.type=unix,${side}.path=${join(folder, `cable${plane}-${guest}`)}`;
    this.#qemu = new Running(
      [
        ...'qemu-system-x86_64 -accel tcg -cpu Westmere -m 1500M -nodefaults -no-reboot'.split(' '),
        ...['-display', 'none', '-serial', 'stdio', '-kernel', kernel, '-initrd', initramfs],
        '-append',
        `console=ttyS0 quiet panic=-1 mitigations=off norandmaps -- ${process.execPath} ${program('agent')}`,
        '-virtfs',
        'local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap',
        ...['-chardev', `socket,id=agent,path=${agentPath}`],
        ...['-device', 'virtio-serial', '-device', 'virtserialport,chardev=agent'],
        ...PLANES.flatMap((plane) => [
          '-netdev',
          `dgram,id=p${plane},${end('local', index, plane)},${end('remote', 1 - index, plane)}`,
          '-device',
          `virtio-net-pci,netdev=p${plane},romfile=,mac=52:54:00:00:0${plane}:0${index}`,
        ]),
      ],
      { timeoutMs: LIFETIME_MS },
    );
    const ready = once(listener, 'connection').then(([agent]) => this.#relay(agent as Socket));
    const outcome = await Promise.race([ready, this.#qemu.done]).finally(() => listener.close());
    if (outcome) throw new Error(`A guest did not start: ${outcome.stderr}${outcome.stdout}`);
    const planes = this.addresses.map(
      (address, plane) => `
        ip address add ${address}/24 dev eth${plane}
        ip link set eth${plane} up mtu 4200
        rdma link add rxe${plane} type rxe netdev eth${plane}`,
    );
    await this.shell(`busybox hostname guest${index}; ip link set lo up ${planes.join('')}`);
  }

  async destroy(): Promise<void> {
    this.#standIns.close();
    await this.#qemu?.stop();
  }

  /** All stand-ins share the guest's one port. Resolves once the agent is ready. */
  #relay(agent: Socket): Promise<undefined> {
    const byId = new Map<number, Socket>();
    agent.on('error', () => undefined).on('close', () => byId.forEach((each) => each.destroy()));
    this.#standIns.listen(this.prefix[2]).on('connection', (standIn) => {
      let id = 0;
      onEvents(standIn, (event) => {
        byId.set((id = event.id), standIn);
        agent.write(encode(event));
      });
      standIn.on('error', () => undefined);
      standIn.on('close', () => agent.write(encode({ id, type: 'kill', signal: 'SIGKILL' })));
    });
    return new Promise((resolve) =>
      onEvents(agent, (event) => {
        if (event.type === 'ready') resolve(undefined);
        else byId.get(event.id)?.write(encode(event));
      }),
    );
  }
}

interface Guests {
  readonly hosts: readonly [Guest, Guest];
  /** They also end with this process. */
  destroy(): Promise<void>;
}

/** Two guests with a cable for each of two planes, and no other network. It needs Debian on x86-64. */
export async function createGuests(): Promise<Guests> {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-guests-'));
  const hosts = [new Guest(folder, 0), new Guest(folder, 1)] as const;
  const destroy = async (): Promise<void> => {
    await Promise.all(hosts.map((guest) => guest.destroy()));
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    const image = await makeImage(folder);
    await Promise.all(hosts.map((guest) => guest.boot(image)));
    return { hosts, destroy };
  } catch (error) {
    await destroy();
    throw error;
  }
}
