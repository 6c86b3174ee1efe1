import { readRankTableWith } from '@hcomm/coll-comm-mgr/internal';
import type { RankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { readGroupList } from './group-list.js';

/** Reads a `group_list` table, or any file that `readRankTable` reads. */
export function readAnyRankTable(
  path: string,
  { topoFile }: { topoFile?: string } = {},
): RankTable {
  return readRankTableWith(path, { topoFile, readGroupList });
}
