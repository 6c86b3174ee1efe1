import { init, type Communicator } from '@hccl/ops';
import { type BenchTable, writeBenchPage } from '../html/bench-page.js';
import { checkOutput } from '../output-file.js';
import { outerSize, startRanks } from '../start-ranks.js';
import { printJson } from '../terminal.js';
import { measureRows, type Row } from './measure.js';
import { fromNccl, type NcclFlags } from './nccl-flags.js';
import { tableFoot, tableHead, tableRow, totalsOf, type Heading } from './report.js';
import { checkRoot, type Settings } from './settings.js';
import { tablesOf } from './tables.js';

export async function bench(subject: string, given: NcclFlags): Promise<void> {
  const { operator, flags } = fromNccl(subject, given, outerSize() > 1);
  const tables = await tablesOf(operator, flags);
  const [first] = tables;
  const { html } = flags;
  if (flags.ranks !== undefined && !flags.asRank) {
    checkRoot(first, flags.ranks);
    if (html !== undefined) checkOutput(html);
    return startRanks(flags.ranks, ' The number of timed calls is --iters.');
  }

  const comm = await init({ engine: first.engine, execTimeoutMs: flags.timeoutMs });
  try {
    if (comm.size === 1 && !flags.asRank) {
      console.error('hccl: this job has one rank, so nothing is sent. Add --ranks 2 to start two.');
    }
    if (html !== undefined && comm.rank === 0) checkOutput(html);
    const measured: BenchTable[] = [];
    const onTable = (table: BenchTable): void => {
      measured.push(table);
      if (html !== undefined) writeBenchPage(html, measured);
    };
    for (const settings of tables) await runAsRank(comm, settings, flags.json ?? false, onTable);
  } finally {
    await comm.destroy();
  }
}

async function runAsRank(
  comm: Communicator,
  settings: Settings,
  json: boolean,
  onTable: (table: BenchTable) => void,
): Promise<void> {
  checkRoot(settings, comm.size);
  const heading: Heading = {
    operator: settings.name,
    ranks: comm.size,
    calls: settings.sync ? 'sync' : 'async',
    engine: comm.engine ?? 'auto',
  };
  const printsTable = comm.rank === 0 && !json;

  const rows: Row[] = [];
  for await (const row of measureRows(comm, settings)) {
    if (printsTable && rows.length === 0)
      console.log(tableHead(heading, row.builtIn !== undefined));
    if (printsTable) console.log(tableRow(row));
    rows.push(row);
  }
  if (comm.rank !== 0) return;

  const totals = totalsOf(rows);
  const report = { ...heading, ...totals, rows };
  if (json) printJson(report);
  else console.log(tableFoot(totals));
  onTable(report);
  if (totals.wrong) throw new Error(`${totals.wrong} elements of the results are wrong.`);
}
