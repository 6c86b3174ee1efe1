import type { TuningEntry, TuningShape, TuningTable } from '@hcomm/plugin-api';
import { Fields } from '../rank-graph/rank-table/fields.js';
import { type FileKind, readJsonFile } from '../rank-graph/rank-table/json-file.js';

export const TUNING_FILE_VERSION = 1;

/** Every rank sends its tables to the bootstrap server, so they must stay small. */
const TUNING_FILE: FileKind = { name: 'tuning file', maxBytes: 2 ** 20 };
/** Not the one in limits.ts, which would then be one more chunk for every rank to load. */
const MAX_RANKS = 2 ** 20;
const NAME = /^[\w-]{1,64}$/;

/** Reads what `hccl tune` and `hccl simulate` write. A bad file throws an HcclError. */
export function readTuningFile(path: string): TuningTable[] {
  const top = Fields.top(readJsonFile(path, TUNING_FILE), path);
  top.keyword('format', ['hccl-tuning']);
  if (top.integer('version', 0, Number.MAX_SAFE_INTEGER) !== TUNING_FILE_VERSION) {
    const expected = `${TUNING_FILE_VERSION}. Make the file again with this release's hccl tune`;
    top.refuse('version', expected, 'HCCL_E_NOT_SUPPORT');
  }
  return top.objects('tables', 0).map((table) => ({
    shape: readShape(table.object('shape')),
    entries: table.objects('entries', 0).map(readEntry),
  }));
}

function readShape(shape: Fields): TuningShape {
  const sizes = (key: string, least: number): number[] =>
    shape.list(key, least, Infinity, (list, index) => list.integer(index, 1, MAX_RANKS));
  const fact = (key: string): boolean | undefined =>
    shape.has(key) ? shape.keyword(key, ['true', 'false']) === 'true' : undefined;
  return {
    ranksPerHost: sizes('ranksPerHost', 1).sort((a, b) => b - a),
    levels: shape.has('levels') ? sizes('levels', 0) : undefined,
    fullMesh: fact('fullMesh'),
    sharedMemory: fact('sharedMemory'),
    oversubscribed: fact('oversubscribed'),
  };
}

function readEntry(entry: Fields): TuningEntry {
  const name = (key: string): string => {
    const text = entry.text(key).trim();
    return NAME.test(text) ? text : entry.refuse(key, `the name of an ${key}`);
  };
  const minBytes = entry.integer('minBytes', 0, Number.MAX_SAFE_INTEGER);
  const maxBytes = entry.integer('maxBytes', minBytes, Number.MAX_SAFE_INTEGER);
  return { operator: name('operator'), minBytes, maxBytes, algorithm: name('algorithm') };
}
