import { dirname, isAbsolute, join } from 'node:path';
import { HcclError } from '@hcomm/plugin-api';
import { printable, refuse } from '@hcomm/plugin-api/internal';
import { Fields } from './fields.js';
import { fileError, RANK_TABLE, readJsonFile, TOPOLOGY_FILE, type FileKind } from './json-file.js';
import { show } from './show.js';
import { rankListCluster, wholeMachine } from './rank-list-cluster.js';
import { readRankList } from './rank-list.js';
import { serverCluster } from './server-cluster.js';
import { readServerList } from './server-list.js';
import { readLinks } from './table-links.js';
import type { Cluster, RankTable, TableFormat } from './table.js';
import { readTopology, type Topology } from './topology-file.js';

/** The options of `readRankTable`. */
export interface RankTableOptions {
  /** The path of a 2.0 table's topology file. For root info it replaces `topo_file_path`. */
  readonly topoFile?: string;
}

const SERVING_FORMATS = { prefill_device_list: 'vllm-ascend', server_group_list: 'MindIE' };

/**
 * Reads a rank table (1.0, 1.2 or 2.0), root info, or a topology file by itself.
 * Throws `HCCL_E_AGAIN` while the table is not ready or only half written.
 */
export function readRankTable(path: string, { topoFile }: RankTableOptions = {}): RankTable {
  const { top, format } = openRankTable(path);
  const notes: string[] = [];
  return {
    format,
    ...readCluster(top, format, path, topoFile, notes),
    links: readLinks(top),
    notes,
  };
}

/** The top of a table that is ready, and its format. */
export function openRankTable(path: string): { top: Fields; format: TableFormat } {
  const top = open(path, RANK_TABLE);
  return { top, format: formatOf(top, path) };
}

function open(path: string, kind: FileKind): Fields {
  if (typeof path !== 'string' || path === '') {
    refuse(`The ${kind.name} is ${show(path)}; expected a file's path.`);
  }
  return Fields.top(readJsonFile(path, kind), path);
}

function formatOf(top: Fields, path: string): TableFormat {
  const status = top.get('status') ?? 'completed';
  if (typeof status !== 'string' || status.trim().toLowerCase() !== 'completed') {
    top.refuse('status', '"completed": the table is not ready', 'HCCL_E_AGAIN');
  }
  if (!['server_list', 'rank_list', 'group_list'].some((key) => top.has(key))) {
    for (const [key, product] of Object.entries(SERVING_FORMATS)) {
      if (!top.has(key)) continue;
      const what = `${key} belongs to a serving file of ${product}, which is not an HCCL rank table`;
      throw fileError('HCCL_E_PARA', path, `${what}; expected server_list or rank_list.`);
    }
  }

  const version = !top.has('version') && top.has('group_list') ? 'group-list' : versionOf(top);
  if (version !== '2.0') {
    if (version !== 'group-list' && !top.has('server_list')) {
      if (top.has('rank_list')) top.refuse('version', '"2.0" on a table with a rank_list');
      if (top.has('group_list')) top.refuse('version', 'none on a table with a group_list');
    }
    if (!top.has('status')) top.refuse('status', '"completed"');
    return version;
  }
  if (top.has('rank_list')) return top.has('topo_file_path') ? 'root-info' : '2.0';
  if (top.has('server_list')) top.refuse('version', '"1.0" or "1.2" on a table with a server_list');
  return top.has('peer_list') ? 'topology' : '2.0';
}

function versionOf(top: Fields): '1.0' | '1.2' | '2.0' {
  const value = top.get('version');
  const written = typeof value === 'string' ? value.trim() : value;
  const version = Number.isInteger(written) ? `${written as number}.0` : written;
  if (version === '1.0' || version === '2.0') return version;
  if (version === '1.2' || version === 1.2) return '1.2';
  if (version !== '1.1' && version !== 1.1) top.refuse('version', '"1.0", "1.2" or "2.0"');
  if (top.has('server_list')) top.refuse('version', '"1.0" or "1.2" on a table with a server_list');
  const expected = '"1.0", "1.2" or "2.0": the mixed CPU and NPU layout is not supported';
  return top.refuse('version', expected, 'HCCL_E_NOT_SUPPORT');
}

function readCluster(
  top: Fields,
  format: TableFormat,
  path: string,
  topoFile: string | undefined,
  notes: string[],
): Cluster {
  if (format === 'topology') {
    if (topoFile !== undefined) {
      const what = 'this is a topology file; expected the rank table here. Are the two swapped?';
      throw fileError('HCCL_E_PARA', path, what);
    }
    notes.push('This is a topology file, read as one machine with a rank on every peer.');
    const topology = readTopology(top);
    return rankListCluster(wholeMachine(topology), topology);
  }

  if (format === '2.0' || format === 'root-info') {
    const isRootInfo = format === 'root-info';
    const topology =
      topoFile !== undefined
        ? readTopologyFile(topoFile)
        : isRootInfo
          ? namedTopology(top, path)
          : undefined;
    if (!topology && readLinks(top).length === 0) {
      notes.push(
        'No topology file was given, so each TOPO_FILE_DESC instance is taken as a full mesh ' +
          'and each address of a CLOS as joined to its plane.',
      );
    }
    const isDetourOn = top.isSet('detour') && top.keyword('detour', ['true', 'false']) === 'true';
    const entries = readRankList(top, isRootInfo, topology);
    if (isRootInfo && top.objects('rank_list').some((entry) => entry.has('rank_id'))) {
      notes.push('rank_id is ignored: topo_file_path makes this root info, ranked in file order.');
    }
    return rankListCluster(entries, topology, isDetourOn);
  }

  if (topoFile !== undefined) notes.push('The topology file is ignored: only version 2.0 has one.');
  if (format !== 'group-list') return serverCluster(readServerList(top, format, notes));
  const what =
    'this is an old group_list table, which only @hccl/legacy reads. ' +
    'Use that package, or rewrite the table as a server_list of version 1.0.';
  throw fileError('HCCL_E_NOT_SUPPORT', path, what);
}

/** The topology file that root info names. A relative path starts at the root info's folder. */
function namedTopology(top: Fields, path: string): Topology {
  const named = top.text('topo_file_path', 1, 4096);
  try {
    return readTopologyFile(isAbsolute(named) ? named : join(dirname(path), named));
  } catch (error) {
    if (!(error instanceof HcclError) || error.code !== 'HCCL_E_OPEN_FILE_FAILURE') throw error;
    const expected = `a file that can be read (${printable(error.message).slice(0, -1)})`;
    return top.refuse('topo_file_path', expected, error.code);
  }
}

function readTopologyFile(path: string): Topology {
  const top = open(path, TOPOLOGY_FILE);
  if (!top.has('peer_list') && (top.has('rank_list') || top.has('server_list'))) {
    top.refuse('peer_list', 'a topology file, but this is a rank table');
  }
  const version = top.get('version');
  if (version !== 2 && (typeof version !== 'string' || version.trim() !== '2.0')) {
    top.refuse('version', '"2.0" in a topology file');
  }
  return readTopology(top);
}
