import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { availableParallelism, hostname } from 'node:os';
import type { Config } from '../config-mgr/config.js';
import type { Member } from '../common/member.js';
import { cpuQuotas } from './cpu-quota.js';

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

const processId = (): string =>
  `${process.pid} ${attempt(() => readlinkSync('/proc/self/ns/pid')) ?? ''}`;

function affinityMask(): string {
  const status = attempt(() => readFileSync('/proc/self/status', 'utf8')) ?? '';
  const mask = /^Cpus_allowed:\s*(\S+)/m.exec(status)?.[1].replaceAll(',', '');
  return (mask ? BigInt(`0x${mask}`) : (1n << BigInt(availableParallelism())) - 1n).toString(16);
}

export type Identity = Omit<Member, 'addresses' | 'chosePlanes' | 'listening'>;

export function identityOf({ hostId, channels }: Config, threadAddress?: string): Identity {
  const perThread = globalThis as unknown as Record<symbol, string | undefined>;
  const network = networkId();
  return {
    kernel: kernelId(),
    network,
    hostId: `${network} ${hostId ?? ''}`,
    hostName: hostId ? `${hostname()}/${hostId}` : hostname(),
    pid: process.pid,
    thread: (perThread[Symbol.for('hcomm.thread')] ??= randomUUID()),
    cpus: affinityMask(),
    cpuQuotas: cpuQuotas(),
    threads:
      threadAddress === undefined ? undefined : { process: processId(), address: threadAddress },
    sharesMemory: channels.sharesMemory,
  };
}
