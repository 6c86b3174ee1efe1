import { checkOutput } from '../output-file.js';
import { printJson } from '../terminal.js';
import { writeChromeTrace } from './chrome-trace.js';
import { mergeHistories } from './merge.js';
import { readHistories } from './rank-history.js';
import { findRecordFiles } from './record-files.js';
import { formatSummary } from './summary.js';

export interface TraceFlags {
  readonly output: string;
  readonly json?: boolean;
}

export function mergeRecords(folders: readonly string[], { output, json }: TraceFlags): void {
  checkOutput(output);
  const histories = readHistories(folders.flatMap((folder) => findRecordFiles(folder)));
  if (histories.length === 0) {
    throw new Error(
      `There are no records in ${folders.map((folder) => JSON.stringify(folder)).join(' or ')}. Run a job with HCCL_TRACE_DIR set to it.`,
    );
  }
  const summary = writeChromeTrace(output, mergeHistories(folders.join(' '), histories));
  if (json) printJson(summary);
  else console.log(formatSummary(summary));
}
