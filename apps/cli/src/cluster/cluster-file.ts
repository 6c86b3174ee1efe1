import { readAnyRankTable } from '@hccl/legacy';
import type { RankTable } from '@hcomm/coll-comm-mgr/rank-table';

/** Reads what a command's file argument and `--topo` name, if they name anything. */
export function readCluster(
  file: string | undefined,
  topo: string | undefined,
): RankTable | undefined {
  if (file !== undefined) return readAnyRankTable(file, { topoFile: topo });
  if (topo === undefined) return undefined;
  const table = readAnyRankTable(topo);
  if (table.format === 'topology') return table;
  throw new Error(`${topo} is not a topology file; pass it without --topo.`);
}
