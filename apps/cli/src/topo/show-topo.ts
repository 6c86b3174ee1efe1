import { readCluster } from '../cluster/cluster-file.js';
import { writeTopoPage } from '../html/topo-page.js';
import { printJson } from '../terminal.js';
import { topoReport, type Described } from './report.js';
import { describeThisHost } from './this-host.js';
import { topoTree } from './tree.js';

export interface TopoFlags {
  readonly topo?: string;
  readonly ranks?: number;
  readonly endpoints?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
  readonly html?: string;
  readonly save?: string;
  readonly measure?: boolean;
  /** Set on the ranks that `-n` starts for `--save`. */
  readonly asRank?: boolean;
}

export function showTopo(file: string | undefined, flags: TopoFlags): void {
  const cluster = describe(file, flags);
  const report = topoReport(cluster, flags.endpoints);
  if (flags.html !== undefined) writeTopoPage(flags.html, report, cluster.graph);
  if (flags.json) return printJson(report);
  console.log(topoTree(report, flags.all));
  for (const note of report.notes) console.log(`Note: ${note}`);
}

function describe(file: string | undefined, { topo, ranks }: TopoFlags): Described {
  const path = file ?? topo;
  if (path === undefined) return describeThisHost(ranks);
  if (ranks !== undefined) throw new Error('--ranks is for this host; a file has its own ranks.');
  return { source: path, ...readCluster(file, topo)! };
}
