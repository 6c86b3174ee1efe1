import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { TraceRecord } from '@hcomm/coll-comm-mgr/internal';

export type RecordOf<Type> = Extract<TraceRecord, { type: Type }>;

const SUFFIX = '.hccl-records';
const NEWLINE = 10;

const isText = (value: unknown): boolean => typeof value === 'string';
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isRank = (value: unknown): boolean => isCount(value) && (value as number) < 2 ** 24;
const listOf = (is: (value: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(is);

const FIELDS: { [Type in TraceRecord['type']]: Record<string, (value: unknown) => boolean> } = {
  rank: {
    job: isText,
    rank: isRank,
    size: isRank,
    host: isText,
    clock: isText,
    clockOrigin: Number.isFinite,
    part: isCount,
    eventsBefore: isCount,
  },
  communicator: { id: isText, name: isText, worldRanks: listOf(isRank) },
  thread: { id: isCount, communicator: isText, lane: isText, peer: Number.isInteger },
  signature: { id: Number.isInteger, fields: (value) => Object(value) === value },
  events: { thread: isCount, calls: listOf(Number.isFinite), dropped: isCount, words: isText },
  alive: { micros: Number.isFinite },
  closed: { communicator: isText, micros: Number.isFinite },
  failure: { message: isText },
};

/** The record files in a folder and in its folders, or the file itself. */
export function findRecordFiles(path: string, depth = 2): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${path} does not exist.`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    const inner = join(path, entry.name);
    if (entry.isDirectory()) return depth > 1 ? findRecordFiles(inner, depth - 1) : [];
    return entry.name.endsWith(SUFFIX) ? [inner] : [];
  });
}

/** A file's records. A last line without its end is what a killed rank left, and is skipped. */
export function* readRecords(path: string): Generator<TraceRecord, void> {
  const bytes = readUnlessGone(path);
  const opening = '{"type":"rank"';
  if (!opening.startsWith(bytes.toString('utf8', 0, opening.length))) {
    throw new Error(`${path} holds no records of a rank. Name the folder in HCCL_TRACE_DIR.`);
  }
  for (let line = 1, at = 0, end; (end = bytes.indexOf(NEWLINE, at)) >= 0; line++, at = end + 1) {
    yield parseRecord(bytes.toString('utf8', at, end), `${path}:${line}`);
  }
}

/** A rank that still runs, on another host, removes its oldest file now and then. */
function readUnlessGone(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  }
}

function parseRecord(text: string, place: string): TraceRecord {
  const damaged = (problem: string): Error =>
    new Error(`${place} is damaged: ${problem}. Remove the file to merge the others.`);
  let record: Record<string, unknown> | null;
  try {
    record = JSON.parse(text) as typeof record;
  } catch {
    throw damaged('it is not JSON');
  }
  const type = record?.type as TraceRecord['type'];
  if (!record || !Object.hasOwn(FIELDS, type)) throw damaged('it is no record');
  if (type === 'rank' && record.version !== 1) {
    const version = JSON.stringify(record.version);
    throw new Error(`${place} has version ${version}, and this hccl reads 1. Update hccl.`);
  }
  const bad = Object.entries(FIELDS[type]).find(([name, is]) => !is(record[name]));
  if (bad) throw damaged(`its "${bad[0]}" is not valid`);
  return record as TraceRecord;
}
