import type { RankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { readAnyRankTable } from '@hccl/legacy';

/** Reads a rank table of any format, root info or a topology file. Bad files throw an HcclError. */
export function readClusterFile(path: string, options: { topo?: string } = {}): RankTable {
  return readAnyRankTable(path, options);
}
