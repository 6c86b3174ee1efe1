import {
  deviceIpReader,
  readRankIds,
  Unique,
  type Device,
  type Fields,
} from '@hcomm/coll-comm-mgr/internal';

const DEVICES_PER_LAB_SERVER = [1, 2, 4, 8, 16];

interface Instance {
  readonly fields: Fields;
  readonly serverId: string;
  readonly entries: readonly Fields[];
}

/** The devices of a `group_list` table, by rank. All groups merge into one world. */
export function readGroupList(top: Fields): Device[] {
  const groups = top.objects('group_list');
  top.count('group_count', groups.length, 'groups in group_list');
  const names = new Unique<string>('group_name');
  for (const group of groups) {
    if (group.has('group_name')) names.claim(group, group.text('group_name', 0));
  }
  return top.get('deploy_mode') === undefined ? readCloud(groups) : readLab(top, groups);
}

/** Ranks are not written. They are dealt out by server in byte order, then by device. */
function readCloud(groups: readonly Fields[]): Device[] {
  const podNames = new Unique<string>('pod_name');
  const instances = groups.flatMap((group) => {
    const members = readInstances(group, Infinity);
    const count = members.reduce((sum, { entries }) => sum + entries.length, 0);
    group.count('device_count', count, "devices in the group's instances");
    for (const { fields } of members) podNames.claim(fields, fields.text('pod_name'));
    return members;
  });

  const entries = instances.flatMap((instance) => instance.entries);
  if (instances.length > 1) entries.forEach(requireIpKey);
  const devices = readDevices(instances, 7);
  // A repeat would leave the order of ranks to the order of the file.
  const slots = new Map<string, Unique<number>>();
  devices.forEach(({ serverId, deviceId }, index) => {
    if (!slots.has(serverId)) slots.set(serverId, new Unique('device_id', 'in its server'));
    slots.get(serverId)!.claim(entries[index], deviceId);
  });
  return devices
    .map((device) => ({ device, server: Buffer.from(device.serverId) }))
    .sort((a, b) => a.server.compare(b.server) || a.device.deviceId - b.device.deviceId)
    .map(({ device }) => device);
}

/** Each instance is one device and names its rank. */
function readLab(top: Fields, groups: readonly Fields[]): Device[] {
  top.keyword('para_plane_nic_location', ['device']);
  const instances = groups.flatMap((group) => {
    const members = readInstances(group, 1);
    const servers = countServers(members);
    group.count('device_num', members.length, "devices in the group's instances");
    group.count('server_num', servers, "servers in the group's instances");
    if (!DEVICES_PER_LAB_SERVER.includes(members.length / servers)) {
      group.refuse('device_num', `1, 2, 4, 8 or 16 times server_num, which is ${servers}`);
    }
    return members;
  });

  for (const { entries } of instances) entries.forEach(requireIpKey);
  const devices = readDevices(instances, 2 ** 32 - 1);
  const byRank = Array<Device>(devices.length);
  readRankIds(instances.map(({ fields }) => fields)).forEach((rank, index) => {
    byRank[rank] = devices[index];
  });
  return byRank;
}

function readInstances(group: Fields, maxDevices: number): Instance[] {
  const instances = group.objects('instance_list').map((fields) => ({
    fields,
    serverId: fields.text('server_id', 1, 64),
    entries: fields.objects('devices', 1, maxDevices),
  }));
  group.count('instance_count', instances.length, 'instances in instance_list');
  return instances;
}

function readDevices(instances: readonly Instance[], maxDeviceId: number): Device[] {
  const readIps = deviceIpReader(countServers(instances) > 1);
  return instances.flatMap(({ serverId, entries }) =>
    entries.map((entry) => ({
      serverId,
      deviceId: entry.integer('device_id', 0, maxDeviceId),
      ips: readIps(entry),
    })),
  );
}

function requireIpKey(entry: Fields): void {
  if (!entry.has('device_ip')) entry.refuse('device_ip', 'an IP address or an empty string');
}

function countServers(instances: readonly Instance[]): number {
  return new Set(instances.map(({ serverId }) => serverId)).size;
}
