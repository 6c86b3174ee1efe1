import { canonicalIp, ipFamily, MAX_UINT32, type Fields } from './fields.js';
import { show } from './show.js';
import type { Device } from './server-cluster.js';
import { DEFAULT_PORT } from './table.js';
import { readRankIds, Unique } from './unique.js';

const MAX_PLANES = 24;

interface Server {
  readonly id: string;
  readonly hostIp?: string;
  readonly fields: Fields;
  readonly entries: readonly Fields[];
}

interface Pod {
  readonly id: string;
  readonly superDeviceIds: Unique<number>;
}

/** The devices of a 1.0 or 1.2 table, by rank. */
export function readServerList(top: Fields, version: '1.0' | '1.2', notes: string[]): Device[] {
  const servers = readServers(top);
  const rankIds = readRankIds(servers.flatMap(({ entries }) => entries));
  if (version === '1.0' && top.has('super_pod_list')) {
    notes.push('super_pod_list is ignored, because it needs version 1.2.');
  }
  const podOf = version === '1.2' ? readPods(top, servers) : new Map<string, Pod>();
  const hasBackups = new Set(podOf.values()).size > 1;
  const readIps = deviceIpReader(servers.length > 1);

  const byRank = Array<Device>(rankIds.length);
  let next = 0;
  for (const { id: serverId, hostIp, entries } of servers) {
    const pod = podOf.get(serverId);
    const devices = entries.map((entry): Device => ({
      serverId,
      hostIp,
      hostPort: entry.port('host_port'),
      deviceId: entry.integer('device_id', 0, MAX_UINT32),
      ips: readIps(entry),
      port: entry.port('device_port'),
      vnicPort: entry.port('device_vnic_port'),
      isOnHost: entry.has('net_position') && /^\s*host\s*$/i.test(entry.text('net_position', 0)),
      isTcp:
        entry.isSet('net_protocol') && entry.keyword('net_protocol', ['rdma', 'tcp']) === 'tcp',
      podId: pod?.id,
      superDeviceId: pod?.superDeviceIds.claim(
        entry,
        entry.integer('super_device_id', 0, MAX_UINT32),
      ),
      backupIp:
        hasBackups && entry.isSet('backup_device_ip') ? entry.ip('backup_device_ip') : undefined,
      backupPort: hasBackups ? entry.port('backup_device_port') : undefined,
    }));
    if (hasBackups) checkBackups(entries, devices);
    for (const device of devices) byRank[rankIds[next++]] = device;
  }
  notes.push(...oddities(byRank));
  return byRank;
}

function readServers(top: Fields): Server[] {
  const ids = new Unique<string>('server_id');
  const checkFamily = sameFamily('host_ip');
  const servers = top.objects('server_list').map((fields): Server => {
    const id = ids.claim(fields, fields.text('server_id', 1, 64));
    const hostIp = fields.has('host_ip') ? fields.ip('host_ip') : undefined;
    if (hostIp) checkFamily(fields, hostIp);
    return { id, hostIp, fields, entries: fields.objects('device') };
  });
  if (top.has('server_count')) top.count('server_count', servers.length, 'servers in server_list');
  return servers;
}

/** The pod of each server, or nothing if the table lists no pods. */
function readPods(top: Fields, servers: readonly Server[]): Map<string, Pod> {
  const podOf = new Map<string, Pod>();
  const entries = top.has('super_pod_list') ? top.objects('super_pod_list', 0) : [];
  if (entries.length === 0) return podOf;

  const known = new Set(servers.map(({ id }) => id));
  const podIds = new Unique<string>('super_pod_id');
  const members = new Unique<string>('server_id', 'among all super pods');
  for (const entry of entries) {
    const id = podIds.claim(entry, entry.text('super_pod_id'));
    const pod = { id, superDeviceIds: new Unique<number>('super_device_id', 'in its super pod') };
    for (const member of entry.objects('server_list', 0)) {
      const serverId = member.text('server_id');
      if (!known.has(serverId)) member.refuse('server_id', 'a server of the top-level server_list');
      podOf.set(members.claim(member, serverId), pod);
    }
  }
  const homeless = servers.find(({ id }) => !podOf.has(id));
  homeless?.fields.refuse('server_id', 'a server that super_pod_list puts in a pod');
  return podOf;
}

/** Reads each entry's `device_ip`, which may be missing, and checks it against the earlier ones. */
export function deviceIpReader(spansServers: boolean): (entry: Fields) => string[] {
  const taken = new Unique<string>('device_ip');
  const checkFamily = sameFamily('device_ip');
  let first: { entry: Fields; count: number } | undefined;
  return (entry) => {
    if (!entry.isSet('device_ip')) return [];
    const value = entry.get('device_ip');
    const ips = (typeof value === 'string' ? value.split(',', MAX_PLANES + 1) : [value]).map(
      (text) =>
        canonicalIp(text) ??
        entry.refuse('device_ip', 'an IPv4 or IPv6 address, or several with commas between'),
    );
    if (ips.length > MAX_PLANES) entry.refuse('device_ip', `at most ${MAX_PLANES} addresses`);
    first ??= { entry, count: ips.length };
    if (ips.length !== first.count) {
      const model = first.entry.path('device_ip');
      entry.refuse('device_ip', `as many addresses as ${model}, which has ${first.count}`);
    }
    for (const ip of ips) {
      taken.claim(entry, ip);
      if (spansServers) checkFamily(entry, ip);
    }
    return ips;
  };
}

function sameFamily(key: string): (owner: Fields, ip: string) => void {
  let first: { owner: Fields; ip: string } | undefined;
  return (owner, ip) => {
    first ??= { owner, ip };
    if (ipFamily(ip) === ipFamily(first.ip)) return;
    owner.refuse(key, `the same IP family as ${first.owner.path(key)}, ${show(first.ip)}`);
  };
}

/** A backup borrows the NIC of a sibling, so it needs a port that the sibling leaves free. */
function checkBackups(entries: readonly Fields[], devices: readonly Device[]): void {
  const used = new Set(
    devices.flatMap(({ ips, port = DEFAULT_PORT }) => ips.map((ip) => `${ip} ${port}`)),
  );
  devices.forEach(({ backupIp, backupPort }, index) => {
    if (!used.has(`${backupIp} ${backupPort}`)) return;
    entries[index].refuse(
      'backup_device_port',
      `a port that the device at ${backupIp} does not use`,
    );
  });
}

/** What HCCL's guide forbids and its parser lets through. The first case of each is reported. */
function oddities(byRank: readonly Device[]): string[] {
  const notes = new Map<string, string>();
  const seen = new Set<string>();
  const once = (
    kind: string,
    group: string | undefined,
    value: unknown,
    note: () => string,
  ): void => {
    if (group === undefined || value === undefined) return;
    const key = `${kind} ${value as number} ${group}`;
    if (seen.has(key) && !notes.has(kind)) notes.set(kind, note());
    seen.add(key);
  };
  byRank.forEach(({ serverId, podId, deviceId, hostPort }, rank) => {
    const server = (): string => `server ${show(serverId)}`;
    const previous = rank > 0 ? byRank[rank - 1] : undefined;
    once('device', serverId, deviceId, () => `device_id ${deviceId} is repeated in ${server()}.`);
    once('port', serverId, hostPort, () => `host_port ${hostPort} is repeated in ${server()}.`);
    if (serverId !== previous?.serverId) {
      once('server', serverId, 0, () => `The ranks of ${server()} are not consecutive.`);
    }
    if (podId !== previous?.podId) {
      once('pod', podId, 0, () => `The ranks of super pod ${show(podId)} are not consecutive.`);
    }
  });
  return [...notes.values()];
}
