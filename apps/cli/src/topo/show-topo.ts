import { printable } from '@hcomm/plugin-api';
import { readClusterFile } from '../cluster-file.js';
import { writeTopoPage } from '../html/topo-page.js';
import { topoReport, type Described } from './report.js';
import { describeThisHost } from './this-host.js';
import { topoTree } from './tree.js';

export interface TopoOptions {
  readonly topo?: string;
  readonly ranks?: number;
  readonly endpoints?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
  readonly html?: string;
}

export function showTopo(file: string | undefined, options: TopoOptions): void {
  const cluster = describe(file, options);
  const report = topoReport(cluster, options.endpoints);
  if (options.html !== undefined) writeTopoPage(options.html, report, cluster.graph);
  if (options.json) {
    console.log(printable(JSON.stringify(report)));
    return;
  }
  console.log(topoTree(report, options.all));
  for (const note of report.notes) console.log(`Note: ${note}`);
}

function describe(file: string | undefined, { topo, ranks }: TopoOptions): Described {
  const path = file ?? topo;
  if (path === undefined) return describeThisHost(ranks);
  if (ranks !== undefined) throw new Error('--ranks is for this host; a file has its own ranks.');
  const table = readClusterFile(path, file === undefined ? {} : { topo });
  if (file === undefined && table.format !== 'topology') {
    throw new Error(`${printable(path)} is not a topology file; pass it without --topo.`);
  }
  return { source: path, ...table };
}
