import { openRankTable, serverCluster } from '@hcomm/coll-comm-mgr/internal';
import { type RankTable, readRankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { HcclError } from '@hcomm/plugin-api';
import { readGroupList } from './group-list.js';

/** Reads a `group_list` table, or any file that `readRankTable` reads. */
export function readAnyRankTable(
  path: string,
  { topoFile }: { topoFile?: string } = {},
): RankTable {
  try {
    return readRankTable(path, { topoFile });
  } catch (error) {
    if (!(error instanceof HcclError) || error.code !== 'HCCL_E_NOT_SUPPORT') throw error;
    const { top, format } = openRankTable(path);
    if (format !== 'group-list') throw error;
    const notes =
      topoFile === undefined ? [] : ['The topology file is ignored: only version 2.0 has one.'];
    return { format, ...serverCluster(readGroupList(top)), notes };
  }
}
