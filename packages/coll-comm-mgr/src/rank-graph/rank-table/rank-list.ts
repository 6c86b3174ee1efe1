import { append } from '../model.js';
import type { Fields } from './fields.js';
import { show } from './show.js';
import { byText, DEFAULT_PORT } from './table.js';
import { readPorts, SERVER_SHAPES, SPARE_LOCAL_ID, type Topology } from './topology-file.js';
import { readRankIds, Unique } from './unique.js';

const MAX_RANKS = 65536;
const MAX_PORTS = 16;
const ADDRESS_TYPES = ['EID', 'IPV4', 'IPV6'] as const;
const NET_TYPES = ['TOPO_FILE_DESC', 'CLOS', ...SERVER_SHAPES] as const;
const NET_TYPE_ALIASES = { MESH: 'TOPO_FILE_DESC' } as const;
const DRAFT_KEYS = ['level', 'fabric_type', 'rank_addrs'];

export interface Address {
  readonly addressType: (typeof ADDRESS_TYPES)[number];
  readonly address: string;
  readonly plane: string;
  readonly ports: readonly string[];
  readonly backups?: readonly string[];
}

/** A rank's place in one layer. */
export interface Level {
  readonly layer: number;
  readonly instanceId: string;
  readonly isClos: boolean;
  /** In an order that does not depend on the file's. */
  readonly addresses: readonly Address[];
}

/** A rank, as version 2.0 describes it. */
export interface RankEntry {
  readonly localId: number;
  readonly replacedLocalId?: number;
  readonly deviceId: number;
  readonly devicePort: number;
  readonly hostPort?: number;
  readonly control?: Pick<Address, 'addressType' | 'address'> & { readonly port: number };
  /** Starts with layer 0. */
  readonly levels: readonly Level[];
}

/** The entries of a 2.0 rank table or of root info, by rank. */
export function readRankList(top: Fields, isRootInfo: boolean, topology?: Topology): RankEntry[] {
  const sources = top.objects('rank_list', 1, MAX_RANKS);
  top.count('rank_count', sources.length, 'entries in rank_list');
  const readLevel = levelReader();
  const entries = sources.map((source) => readEntry(source, readLevel));
  checkLocalIds(sources, entries, topology);

  if (isRootInfo) {
    const devices = new Unique<number>('device_id', 'in root info');
    entries.forEach(({ deviceId }, index) => devices.claim(sources[index], deviceId));
    return entries;
  }
  const byRank = Array<RankEntry>(entries.length);
  readRankIds(sources).forEach((rank, index) => (byRank[rank] = entries[index]));
  return byRank;
}

function readEntry(source: Fields, readLevel: (level: Fields, lowest: number) => Level): RankEntry {
  let lowest = 0;
  const levels = source.objects('level_list', 1, 8).map((fields) => {
    const level = readLevel(fields, lowest);
    lowest = level.layer + 1;
    return level;
  });
  const localId = source.integer('local_id', 0, SPARE_LOCAL_ID);
  const control = source.has('control_plane') ? source.object('control_plane') : undefined;
  return {
    localId,
    replacedLocalId: readReplacedId(source, localId),
    deviceId: source.integer('device_id', 0, 64),
    devicePort: source.port('device_port') ?? DEFAULT_PORT,
    hostPort: source.port('host_port'),
    control: control && { ...readAddr(control), port: control.integer('listen_port', 1, 65536) },
    levels,
  };
}

function readReplacedId(source: Fields, localId: number): number | undefined {
  const key = 'replaced_local_id';
  if (localId === SPARE_LOCAL_ID) return source.integer(key, 0, SPARE_LOCAL_ID - 1);
  if (!source.has(key) || source.integer(key, 0, SPARE_LOCAL_ID) === localId) return undefined;
  return source.refuse(key, `it only on the spare, whose local_id is ${SPARE_LOCAL_ID}`);
}

/** Reads levels, and checks each against the first one of its net instance. */
function levelReader(): (fields: Fields, lowest: number) => Level {
  const firsts = Array.from({ length: 8 }, () => new Map<string, [Fields, Level]>());
  const portsOf = portsReader();
  return (fields, lowest) => {
    const layer = readLayer(fields, lowest);
    const instanceId = fields.text('net_instance_id');
    const isClos = readIsClos(fields, layer);
    const addresses = fields
      .list('rank_addr_list', 0, 24, (list, index) => readAddress(list.object(index), portsOf))
      .sort(byAddress);
    const level = { layer, instanceId, isClos, addresses };

    const [firstFields, first] = firsts[layer].get(instanceId) ?? [fields, level];
    const like = (key: string): string =>
      `like ${firstFields.path(key)} in the same net instance, ${show(instanceId)}`;
    if (first === level) firsts[layer].set(instanceId, [fields, level]);
    if (first.isClos !== isClos) {
      fields.refuse('net_type', `${first.isClos ? 'CLOS' : 'TOPO_FILE_DESC'}, ${like('net_type')}`);
    }
    if (first.addresses.length !== addresses.length) {
      fields.refuse(
        'rank_addr_list',
        `a list of ${first.addresses.length}, ${like('rank_addr_list')}`,
      );
    }
    return level;
  };
}

function readLayer(fields: Fields, lowest: number): number {
  if (!fields.has('net_layer') || !fields.has('rank_addr_list')) {
    const key = DRAFT_KEYS.find((draftKey) => fields.has(draftKey));
    const final = 'net_layer, net_instance_id, net_type and rank_addr_list';
    if (key)
      fields.refuse(key, `${final}, because ${key} is from an abandoned draft of version 2.0`);
  }
  const layer = fields.integer('net_layer', 0, 7);
  if (lowest === 0 && layer > 0)
    fields.refuse('net_layer', '0, because each rank starts at layer 0');
  if (layer < lowest)
    fields.refuse('net_layer', `more than ${lowest - 1}, because layers must rise`);
  return layer;
}

function readIsClos(fields: Fields, layer: number): boolean {
  if (!fields.isSet('net_type')) return true;
  const type = fields.keyword('net_type', NET_TYPES, NET_TYPE_ALIASES);
  if (type === 'CLOS') return true;
  if (layer > 0) fields.refuse('net_type', 'CLOS above layer 0');
  if (type === 'TOPO_FILE_DESC') return false;
  const expected = 'CLOS or TOPO_FILE_DESC, with the shape given by a topology file';
  return fields.refuse('net_type', expected, 'HCCL_E_NOT_SUPPORT');
}

/** Lets addresses share their port lists, of which a large table has few different ones. */
function portsReader(): (address: Fields) => readonly string[] {
  interface Prefix {
    ports?: readonly string[];
    next?: Map<unknown, Prefix>;
  }
  const root: Prefix = {};
  return (address) => {
    const written = address.get('ports');
    let prefix = root;
    for (const label of Array.isArray(written) && written.length <= MAX_PORTS ? written : []) {
      const next = (prefix.next ??= new Map<unknown, Prefix>());
      prefix = next.get(label) ?? next.set(label, {}).get(label)!;
    }
    return (prefix.ports ??= readPorts(address, 'ports', MAX_PORTS));
  };
}

function readAddress(fields: Fields, portsOf: (address: Fields) => readonly string[]): Address {
  const { addressType, address } = readAddr(fields);
  const plane = fields.isSet('plane_id') ? fields.text('plane_id') : '0';
  const ports = portsOf(fields);
  if (!fields.has('backup_addr')) return { addressType, address, plane, ports };

  const backups = fields.list('backup_addr', 0, 16, (list, index) =>
    addressType === 'EID'
      ? list.refuse(index, 'no backup for an EID; only IP addresses have them')
      : list.ip(index, addressType),
  );
  return { addressType, address, plane, ports, ...(backups.length > 0 && { backups }) };
}

function readAddr(fields: Fields): Pick<Address, 'addressType' | 'address'> {
  const addressType = fields.keyword('addr_type', ADDRESS_TYPES);
  if (addressType !== 'EID') return { addressType, address: fields.ip('addr', addressType) };
  const value = fields.get('addr');
  const address = typeof value === 'string' ? value.trim().toLowerCase() : '';
  if (!/^[0-9a-f]{32}$/.test(address)) {
    fields.refuse('addr', 'an EID: exactly 32 hex digits, with no prefix or separators');
  }
  return { addressType, address };
}

const byAddress = (a: Address, b: Address): number =>
  byText(a.plane, b.plane) ||
  byText(a.address, b.address) ||
  byText(a.ports.join(), b.ports.join());

function checkLocalIds(
  sources: readonly Fields[],
  entries: readonly RankEntry[],
  topology?: Topology,
): void {
  const machines = new Map<string, number[]>();
  entries.forEach(({ levels }, index) => append(machines, levels[0].instanceId, index));
  const spares = new Unique<number>('local_id', 'in the file, which may have one spare');
  for (const members of machines.values()) {
    const slots = new Unique<number>('local_id', 'in its layer-0 instance');
    for (const index of members) {
      const source = sources[index];
      const { localId, replacedLocalId } = entries[index];
      slots.claim(source, localId);
      if (topology && !topology.peers.includes(localId)) {
        source.refuse('local_id', "a peer in the topology file's peer_list");
      }
      if (replacedLocalId === undefined) continue;
      spares.claim(source, localId);
      if (members.some((other) => entries[other].localId === replacedLocalId)) {
        source.refuse('replaced_local_id', 'a slot that no rank of its layer-0 instance uses');
      }
    }
  }
}
