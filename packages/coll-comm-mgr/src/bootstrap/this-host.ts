import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { availableParallelism, hostname, networkInterfaces } from 'node:os';
import type { SocketConfig } from '@hcomm/base-comm/internal';
import type { Config } from '../config-mgr/config.js';
import type { Member } from '../common/world.js';

function attempt(read: () => string | undefined): string | undefined {
  try {
    return read()?.trim();
  } catch {
    return undefined;
  }
}

const kernelId = (): string =>
  attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')) ?? hostname();

/** Equal for processes that reach each other over loopback. */
export const networkId = (): string =>
  `${kernelId()} ${attempt(() => readlinkSync('/proc/self/ns/net')) ?? ''}`;

function affinityMask(): string {
  const status = attempt(() => readFileSync('/proc/self/status', 'utf8')) ?? '';
  const mask = /^Cpus_allowed:\s*(\S+)/m.exec(status)?.[1].replaceAll(',', '');
  return (mask ? BigInt(`0x${mask}`) : (1n << BigInt(availableParallelism())) - 1n).toString(16);
}

export type Identity = Omit<Member, 'addresses' | 'controlPorts' | 'dataPorts'>;

export function identityOf({ hostId, channels }: Config): Identity {
  const perThread = globalThis as unknown as Record<symbol, string | undefined>;
  return {
    kernel: kernelId(),
    hostId: `${networkId()} ${hostId ?? ''}`,
    hostName: hostId ? `${hostname()}/${hostId}` : hostname(),
    pid: process.pid,
    thread: (perThread[Symbol.for('hcomm.thread')] ??= randomUUID()),
    cpus: affinityMask(),
    sharesMemory: channels.sharesMemory,
  };
}

export const isLoopback = (address: string): boolean =>
  /^(::ffff:)?127(\.\d+){3}$|^[0:]+:0*1$|^localhost$/i.test(address);

export const loopbackAddress = ({ socketFamily }: SocketConfig): string =>
  socketFamily === 'AF_INET6' ? '::1' : '127.0.0.1';

/** The addresses at which other hosts might reach this one. */
export function outwardAddresses({ socketFamily }: SocketConfig): string[] {
  const families = { AF_INET: ['IPv4'], AF_INET6: ['IPv6'], any: ['IPv4', 'IPv6'] };
  const entries = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return families[socketFamily ?? 'any'].flatMap((wanted) =>
    entries
      .filter(({ family, internal, scopeid }) => family === wanted && !internal && !scopeid)
      .map(({ address }) => address),
  );
}
