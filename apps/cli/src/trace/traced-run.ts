import { mkdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { LaunchOptions } from '@hccl/ops';
import { checkOutput } from '../output-file.js';
import { printableLines } from '../terminal.js';
import { writeChromeTrace } from './chrome-trace.js';
import { mergeHistories } from './merge.js';
import { headingOf, readHistories } from './rank-history.js';
import { findRecordFiles } from './record-files.js';
import { formatSummary, type TraceSummary } from './summary.js';

const MOST_MERGES = 4;

/** Runs a job whose ranks keep records beside `path`, and merges them there however it ends. */
export async function runTraced(
  path: string,
  title: string,
  options: LaunchOptions,
  run: (options: LaunchOptions) => Promise<void>,
): Promise<void> {
  checkOutput(path);
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new Error(`--trace needs an ordinary file, to keep records beside; ${path} is none.`);
  }
  const { size, ranks = [], env } = options;
  const isWhole = ranks.length === 0 || ranks.length === size;
  // Hosts may share a file system, so each has a folder of its own.
  const folder = join(`${path}.records`, `from-rank-${ranks[0] ?? 0}`);
  mkdirSync(folder, { recursive: true });
  removeRecords(folder);

  const HCCL_TRACE_DIR = resolve(folder);
  try {
    await run({
      ...options,
      env: (rank) => ({ ...(typeof env === 'function' ? env(rank) : env), HCCL_TRACE_DIR }),
    });
  } catch (error) {
    removeIfEmpty(folder);
    throw error;
  }

  const summary = mergeJob(path, title, folder);
  console.error(
    `hccl: wrote ${printableLines(path)}, which opens in Perfetto.\n${formatSummary(summary)}`,
  );
  if (isWhole) {
    removeRecords(folder);
    removeIfEmpty(folder);
  } else if (summary.ranks.length < size) {
    const advice = `Bring every host's ${dirname(folder)} together, and merge them with "hccl trace".`;
    console.error(printableLines(advice));
  }
}

/** Merges this host's records with those of the same job that other hosts have put beside them. */
function mergeJob(path: string, title: string, folder: string): TraceSummary {
  const jobs = new Set(findRecordFiles(folder).map((file) => headingOf(file)?.job));
  const state = (): string =>
    findRecordFiles(dirname(folder))
      .map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.size}`)
      .join();
  for (let merges = 1; ; merges++) {
    const before = state();
    const files = findRecordFiles(dirname(folder)).filter((file) => jobs.has(headingOf(file)?.job));
    const summary = writeChromeTrace(path, mergeHistories(title, readHistories(files)));
    // A host that ended meanwhile may have written a fuller trace than the one that replaced it.
    if (merges === MOST_MERGES || state() === before) return summary;
  }
}

function removeRecords(folder: string): void {
  for (const file of findRecordFiles(folder, 1)) rmSync(file);
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
    rmdirSync(dirname(folder));
  } catch {
    // It holds something else.
  }
}
