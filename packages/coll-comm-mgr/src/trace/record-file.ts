import { closeSync, mkdirSync, openSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Membership } from '../communicator/membership.js';
import type { TraceRecord } from './records.js';

/** By default the ranks of a job share this many events, which viewers open with ease. */
const EVENTS_PER_JOB = 1_000_000;
const LEAST_EVENTS_PER_RANK = 2000;

const ALIVE_MICROS = 50_000;
const ALIVE_SHARE = 0.05;

export const nowMicros = (): number => Number(process.hrtime.bigint()) / 1000;

/** One rank's records, in parts of which the newest two are kept. An error only ends the writing. */
export class RecordFile {
  readonly #folder: string;
  readonly #eventsPerPart: number;
  /** What the present part defines. */
  readonly #defined = new Set<string>();
  #descriptor: number | undefined;
  #lines: string[] = [];
  #part = 0;
  #events = 0;
  #eventsBefore = 0;
  #broken = false;
  #nextThread = 0;
  #lastEventAt = nowMicros();
  #aliveAt = this.#lastEventAt;

  constructor(
    private readonly membership: Membership,
    private readonly rank: number,
  ) {
    const { config, world } = membership;
    const share = Math.max(LEAST_EVENTS_PER_RANK, EVENTS_PER_JOB / world.members.length);
    this.#folder = resolve(config.traceDir!);
    this.#eventsPerPart = (config.traceEvents ?? share) / 2;
    this.add(this.#heading());
  }

  newThreadId(): number {
    return this.#nextThread++;
  }

  /** Adds a definition, unless this part has it. */
  define(record: TraceRecord & { readonly id: string | number }): void {
    const key = `${record.type} ${record.id}`;
    if (!this.#defined.has(key)) this.add(record);
    this.#defined.add(key);
  }

  add(record: TraceRecord, events = 0): void {
    this.#lines.push(`${JSON.stringify(record)}\n`);
    this.#events += events;
    if (events > 0) this.#aliveAt = this.#lastEventAt = nowMicros();
  }

  /** Shows how long a call waited before its rank was killed. It is said ever more rarely. */
  noteAlive(): void {
    const micros = nowMicros();
    const pause = Math.max(ALIVE_MICROS, (micros - this.#lastEventAt) * ALIVE_SHARE);
    if (micros - this.#aliveAt < pause) return;
    this.#aliveAt = micros;
    this.add({ type: 'alive', micros });
  }

  /** Starts a new part if this one is full. Call it only before definitions and their uses. */
  makeRoom(): void {
    if (this.#events - this.#eventsBefore < this.#eventsPerPart) return;
    this.close();
    this.#part++;
    this.#eventsBefore = this.#events;
    this.#defined.clear();
    this.#attempt(() => rmSync(this.#pathOf(this.#part - 2), { force: true }));
    this.add(this.#heading());
  }

  write(): void {
    if (this.#lines.length === 0) return;
    const text = this.#lines.join('');
    this.#lines = [];
    this.#attempt(() => {
      if (this.#descriptor === undefined) mkdirSync(this.#folder, { recursive: true });
      writeFileSync((this.#descriptor ??= openSync(this.#pathOf(this.#part), 'a')), text);
    });
  }

  /** A later write opens it again. */
  close(): void {
    this.write();
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #attempt(action: () => void): void {
    if (this.#broken) return;
    try {
      action();
    } catch (error) {
      this.#broken = true;
      const problem = `cannot write to HCCL_TRACE_DIR: ${(error as Error).message}`;
      this.membership.log('warn', `The trace of this rank ends here, because it ${problem}`);
    }
  }

  #pathOf(part: number): string {
    const job = encodeURIComponent(this.membership.world.id);
    return join(this.#folder, `${job}.${this.rank}.${part}.hccl-records`);
  }

  #heading(): TraceRecord {
    const { id, members } = this.membership.world;
    const { hostName, kernel } = members[this.rank];
    return {
      type: 'rank',
      format: 'hccl-records',
      version: 1,
      job: id,
      rank: this.rank,
      size: members.length,
      host: hostName,
      clock: `${kernel} ${timeNamespace()}`,
      clockOrigin: Date.now() * 1000 - nowMicros(),
      part: this.#part,
      eventsBefore: this.#eventsBefore,
    };
  }
}

/** A container may have a monotonic clock of its own. */
function timeNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/time');
  } catch {
    return '';
  }
}
