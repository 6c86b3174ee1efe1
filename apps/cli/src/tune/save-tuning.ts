import { copyFileSync, readFileSync, statSync } from 'node:fs';
import type { TuningEntry, TuningShape, TuningTable } from '@hccl/ops/plan';
import { readTuningFile, TUNING_FILE_VERSION } from '@hcomm/coll-comm-mgr/internal';
import { checkOutput, writeOutput } from '../output-file.js';

/** The algorithm to use at one size. */
export interface Winner {
  readonly operator: string;
  readonly bytes: number;
  readonly algorithm: string;
}

/** A size speaks for others up to this factor away. Beyond it the rules know better. */
const REACH = 4;

/** Call it before the work. */
export function checkTuningOutput(path: string): void {
  checkOutput(path);
  tablesIn(path);
}

/** Adds to a tuning file. It keeps all that the file says of other shapes, operators and sizes. */
export function saveTuning(path: string, shape: TuningShape, winners: readonly Winner[]): void {
  const tables = tablesIn(path);
  const same = tables.filter((table) => JSON.stringify(table.shape) === JSON.stringify(shape));
  const fresh = entriesOf(winners);
  const kept = fresh.reduce(
    without,
    same.flatMap(({ entries }) => entries),
  );
  const entries = [...fresh, ...kept].sort(
    (a, b) => a.operator.localeCompare(b.operator) || a.minBytes - b.minBytes,
  );
  // Where several tables fit a communicator the first wins, which should be the newest.
  const others = tables.filter((table) => !same.includes(table));
  // Its comments and unknown keys are not carried over.
  if (tables.length > 0 && readFileSync(path, 'utf8') !== formatTables(tables))
    copyFileSync(path, `${path}.bak`);
  writeOutput(path, [formatTables([{ shape, entries }, ...others])]);
}

function tablesIn(path: string): TuningTable[] {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile() || file.size === 0) return [];
  try {
    return readTuningFile(path);
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`${message} The file is left as it is. Remove it, or name another.`, { cause });
  }
}

/** Each size reaches halfway to its neighbours on a log scale. An operator's sizes must ascend. */
function entriesOf(winners: readonly Winner[]): TuningEntry[] {
  const entries: TuningEntry[] = [];
  winners.forEach(({ operator, bytes, algorithm }, index) => {
    const halfway = (other: Winner | undefined): number | undefined =>
      other?.operator === operator ? Math.floor(Math.sqrt(bytes * other.bytes)) : undefined;
    const minBytes = Math.max(Math.ceil(bytes / REACH), (halfway(winners[index - 1]) ?? -1) + 1);
    const farthest = Math.min(bytes * REACH, Number.MAX_SAFE_INTEGER);
    const maxBytes = Math.min(farthest, halfway(winners[index + 1]) ?? Infinity);
    const last = entries.at(-1);
    const continues = last?.operator === operator && last.maxBytes + 1 === minBytes;
    if (continues && last.algorithm === algorithm) entries.push({ ...entries.pop()!, maxBytes });
    else entries.push({ operator, minBytes, maxBytes, algorithm });
  });
  return entries;
}

/** What is left of `entries` outside the sizes of `cut`. */
function without(entries: readonly TuningEntry[], cut: TuningEntry): TuningEntry[] {
  return entries.flatMap((entry) => {
    if (entry.operator !== cut.operator) return entry;
    return [
      { ...entry, maxBytes: Math.min(entry.maxBytes, cut.minBytes - 1) },
      { ...entry, minBytes: Math.max(entry.minBytes, cut.maxBytes + 1) },
    ].filter(({ minBytes, maxBytes }) => minBytes <= maxBytes);
  });
}

/** One line for each entry, so that the file is easy to edit and to compare. */
function formatTables(tables: readonly TuningTable[]): string {
  const line = (value: object): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const blocks = tables.map(({ shape, entries }) => {
    const lines = entries.map((entry) => `        ${line(entry)}`).join(',\n');
    return `    {\n      "shape": ${line(shape)},\n      "entries": [\n${lines}\n      ]\n    }`;
  });
  const head = `  "format": "hccl-tuning",\n  "version": ${TUNING_FILE_VERSION}`;
  return `{\n${head},\n  "tables": [\n${blocks.join(',\n')}\n  ]\n}\n`;
}
