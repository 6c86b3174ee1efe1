import { ThreadTrace } from '@hcomm/base-comm/internal';
import { readRecords, type RecordOf } from './record-files.js';
import { ThreadHistory } from './thread-history.js';

/** All that is known of one rank of one job, on its own clock. */
export interface RankHistory {
  /** Of its oldest file. */
  readonly heading: RecordOf<'rank'>;
  readonly threads: readonly ThreadHistory[];
  /** Events that came faster than they were written. */
  readonly overrun: number;
  readonly failure: string | undefined;
}

interface Part {
  readonly path: string;
  readonly heading: RecordOf<'rank'>;
}

/** A file's first record; `undefined` if its rank was killed before it wrote one. */
export function headingOf(path: string): RecordOf<'rank'> | undefined {
  const first = readRecords(path).next().value;
  return first?.type === 'rank' ? first : undefined;
}

export function readHistories(paths: readonly string[]): RankHistory[] {
  const partsByRank = new Map<string, Map<number, Part>>();
  for (const path of paths) {
    const heading = headingOf(path);
    if (!heading) continue;
    const key = `${heading.rank} ${heading.job}`;
    const parts = partsByRank.get(key) ?? new Map<number, Part>();
    partsByRank.set(key, parts.set(heading.part, { path, heading }));
  }
  return [...partsByRank.values()].map((parts) =>
    readRank([...parts.values()].sort((a, b) => a.heading.part - b.heading.part)),
  );
}

function readRank(parts: readonly Part[]): RankHistory {
  const [{ heading }] = parts;
  const communicators = new Map<string, RecordOf<'communicator'>>();
  const signatures = new Map<number, RecordOf<'signature'>['fields']>();
  const threads = new Map<number, ThreadHistory>();
  const closedAt = new Map<string, number>();
  let [overrun, aliveUntil] = [0, -Infinity];
  let failure: string | undefined;

  for (const { path } of parts) {
    const known = <Value>(value: Value | undefined, what: string): Value => {
      if (value !== undefined) return value;
      throw new Error(`${path} is damaged: it uses a ${what} that it does not define.`);
    };
    for (const record of readRecords(path)) {
      if (record.type === 'communicator') communicators.set(record.id, record);
      else if (record.type === 'signature') signatures.set(record.id, record.fields);
      else if (record.type === 'failure') failure ??= record.message;
      else if (record.type === 'closed') closedAt.set(record.communicator, record.micros);
      else if (record.type === 'alive') aliveUntil = record.micros;
      else if (record.type === 'thread' && !threads.has(record.id)) {
        const communicator = known(communicators.get(record.communicator), 'communicator');
        const thread = new ThreadHistory(heading.rank, communicator, record);
        if (heading.part > 0) thread.noteGap();
        threads.set(record.id, thread);
      } else if (record.type === 'events') {
        const thread = known(threads.get(record.thread), 'thread');
        const { calls, dropped } = record;
        for (let at = 0; at < calls.length; at += 3) {
          const fields = known(signatures.get(calls[at + 1]), 'signature');
          thread.noteCall(calls[at], fields, calls[at + 2]);
        }
        if (dropped > 0) thread.noteGap();
        overrun += dropped;
        for (const event of ThreadTrace.decode(wordsOf(record.words))) thread.add(event);
        aliveUntil = Math.max(aliveUntil, thread.now);
      }
    }
  }
  for (const thread of threads.values()) {
    thread.finish(closedAt.get(thread.communicator.id) ?? aliveUntil, failure !== undefined);
  }
  const used = [...threads.values()].filter(({ calls }) => calls.length > 0);
  return { heading, threads: used, overrun, failure };
}

function wordsOf(text: string): Float64Array {
  const bytes = new Uint8Array(Buffer.from(text, 'base64'));
  return new Float64Array(bytes.buffer, 0, Math.floor(bytes.length / 8));
}
