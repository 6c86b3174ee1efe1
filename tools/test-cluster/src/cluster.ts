import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { hireJanitor } from './janitor.js';
import { run } from './process.js';
import { type Family, interfaceOf, ip, TestHost } from './test-host.js';

export interface ClusterOptions {
  readonly hosts: number;
  /** Separate networks, each of which joins all hosts. The default is 1. */
  readonly planes?: number;
  readonly family?: Family;
  /** Limits what each host sends on each plane. */
  readonly megabitsPerSecond?: number;
}

export interface TestCluster {
  readonly hosts: readonly TestHost[];
  /** Drops every packet on a plane. */
  cutPlane(plane: number): Promise<void>;
  restorePlane(plane: number): Promise<void>;
  /** Kills what runs on the hosts and removes them. It also happens when this process ends. */
  destroy(): Promise<void>;
}

/** The last byte of an IPv4 address numbers the host, and the one before it the plane. */
const MOST = 254;

const uniqueName = (): string => `hccl-${process.pid}-${randomBytes(3).toString('hex')}`;

/** Why this machine cannot make test hosts, as a reason to skip; `undefined` if it can. */
export function whyNoCluster(): string | undefined {
  if (process.platform !== 'linux') return 'test hosts need the network namespaces of Linux';
  const name = uniqueName();
  const { error, status, stderr } = spawnSync('ip', ['netns', 'add', name], { encoding: 'utf8' });
  if (error) return 'test hosts need the ip command: install iproute2';
  if (status !== 0) return `test hosts need root, to make network namespaces (${stderr.trim()})`;
  spawnSync('ip', ['netns', 'delete', name]);
  return undefined;
}

/**
 * Makes hosts joined by one bridge for each plane. The bridges have a namespace of their own, so
 * this machine's network is untouched and any number of clusters can use the same addresses.
 */
export async function createCluster(options: ClusterOptions): Promise<TestCluster> {
  const { hosts: count, planes = 1, family = 'IPv4', megabitsPerSecond } = options;
  for (const [option, value] of Object.entries({ hosts: count, planes })) {
    if (!Number.isInteger(value) || value < 1 || value > MOST) {
      throw new RangeError(`${option} is ${value}; expected a whole number from 1 to ${MOST}.`);
    }
  }

  const name = uniqueName();
  const switchNamespace = `${name}-switch`;
  const hosts = Array.from(
    { length: count },
    (_, index) =>
      new TestHost({ index, namespace: `${name}-host${index}`, switchNamespace, planes, family }),
  );
  const namespaces = [...hosts.map((host) => host.name), switchNamespace];
  const destroy = hireJanitor(namespaces);
  try {
    for (const namespace of namespaces) await run(['ip', 'netns', 'add', namespace]);
    const bridges = Array.from({ length: planes }, (_, plane) => interfaceOf(plane));
    await ip(
      switchNamespace,
      bridges.map((bridge) => `link add ${bridge} up type bridge mcast_snooping 0`),
    );
    for (const host of hosts) {
      await host.wire();
      if (megabitsPerSecond !== undefined) await host.shape(megabitsPerSecond);
    }
  } catch (error) {
    await destroy();
    throw error;
  }

  return {
    hosts,
    cutPlane: async (plane) => void (await Promise.all(hosts.map((host) => host.cut(plane)))),
    restorePlane: async (plane) =>
      void (await Promise.all(hosts.map((host) => host.restore(plane)))),
    destroy,
  };
}
