import type { ThreadEvent } from '@hcomm/base-comm/internal';
import type { RecordOf } from './record-files.js';
import { withoutOverlaps } from './spans.js';
import type { CallSpan, StepSpan, WaitSpan } from './timeline.js';

type Open<Kind> = { -readonly [Key in keyof Kind]: Kind[Key] };
type Fields = RecordOf<'signature'>['fields'];
type Call = Open<CallSpan> & { details: Record<string, string | number | boolean | undefined> };

/** One end of a message. Both ends have the same key within their communicator. */
export interface MessageEnd {
  readonly key: string;
  readonly time: number;
  /** The step had to wait for the peer, so a received message had only just been sent. */
  readonly waited: boolean;
}

/** Turns one Thread's events into spans, on its rank's own clock and with world ranks as peers. */
export class ThreadHistory {
  readonly calls: Call[] = [];
  readonly steps: Open<StepSpan>[] = [];
  readonly waits: Open<WaitSpan>[] = [];
  readonly sent: MessageEnd[] = [];
  readonly received: MessageEnd[] = [];
  /** The time of the latest event. */
  now = -Infinity;

  readonly #made = new Map<number, { fields: Fields; micros: number }>();
  readonly #stalledSince = new Map<number, number>();
  /** Messages so far in this call, by direction and peer; unknown if events were lost. */
  #messages: Map<string, number> | undefined;
  #afterGap = false;
  #running = false;
  #step: Open<StepSpan> | undefined;
  #stepWaits: Open<WaitSpan>[] = [];
  /** Waits that end after this time have been followed by no message. */
  #progressedAt = 0;

  constructor(
    private readonly rank: number,
    readonly communicator: RecordOf<'communicator'>,
    private readonly thread: RecordOf<'thread'>,
  ) {}

  get name(): string {
    const { lane, peer } = this.thread;
    const { name, worldRanks } = this.communicator;
    if (lane === 'collective') return name;
    if (peer < 0) return `${name}: ${lane}`;
    return `${name}: ${lane} ${lane === 'recv' ? 'from' : 'to'} rank ${worldRanks[peer]}`;
  }

  noteCall(number: number, fields: Fields, micros: number): void {
    this.#made.set(number >>> 0, { fields, micros });
  }

  noteGap(): void {
    this.#endStep();
    this.#messages = undefined;
    this.#afterGap = true;
  }

  add({ micros, kind, call: number, step, pass, peer, background }: ThreadEvent): void {
    if (!(micros > -Infinity)) return;
    const now = (this.now = Math.max(this.now, micros));
    if (kind === 'began' || kind === 'step') {
      this.#endStep();
      if (this.calls.at(-1)?.details.call !== number >>> 0) this.#beginCall(number >>> 0);
      this.#afterGap = false;
      this.#running = true;
      if (kind === 'step') this.#step = { start: now, end: now, step, pass };
    }
    const call = this.calls.at(-1);
    if (call?.details.call !== number >>> 0) return;
    call.end = now;
    if (background) call.details.background = true;

    if (kind === 'stalled' && this.#step) this.#stalledSince.set(peer, now);
    else if (kind === 'resumed') this.#endWaits(peer);
    else if (kind === 'sent' || kind === 'received') this.#noteMessage(kind, number >>> 0, peer);
    else if (kind === 'ended') {
      this.#endStep();
      this.#running = false;
    }
  }

  /** Ends what was under way when the rank was last known to be alive. */
  finish(aliveUntil: number, failed: boolean): void {
    const call = this.calls.at(-1);
    const cutShort = this.#running && !this.#afterGap;
    if (call && cutShort) {
      call.end = this.now = Math.max(this.now, aliveUntil);
      call.details.unfinished = true;
    }
    this.#endStep();
    if (!cutShort && !failed) return;
    for (const wait of this.waits) if (wait.end > this.#progressedAt) wait.unfinished = true;
  }

  #beginCall(number: number): void {
    const { fields = {}, micros: madeAt = this.now } = this.#made.get(number) ?? {};
    this.#made.delete(number);
    const { lane, peer } = this.thread;
    const { operator = peer < 0 ? 'call' : lane, label } = fields;
    const name = label === undefined ? String(operator) : `${operator} ${label}`;
    // It belongs to this Thread only once the call before it has ended.
    const start = Math.min(this.now, Math.max(madeAt, this.calls.at(-1)?.end ?? -Infinity));
    const queuedMicros = start > madeAt ? Math.round(start - madeAt) : undefined;
    const details = Object.assign({ call: number, queuedMicros }, fields);
    this.calls.push({ name, start, end: this.now, details });
    this.#messages = this.#afterGap ? undefined : new Map();
    this.#progressedAt = this.now;
  }

  #noteMessage(kind: 'sent' | 'received', number: number, index: number): void {
    this.#progressedAt = this.now;
    if (!this.#messages || !this.#step) return;
    const peer = this.communicator.worldRanks[index];
    const [from, to] = kind === 'sent' ? [this.rank, peer] : [peer, this.rank];
    const count = this.#messages.get(`${kind} ${peer}`) ?? 0;
    this.#messages.set(`${kind} ${peer}`, count + 1);
    const lane = this.thread.peer < 0 ? this.thread.lane : 'transfer';
    this[kind].push({
      key: `${lane} ${from} ${to} ${number} ${count}`,
      time: kind === 'sent' ? this.#step.start : this.now,
      waited: this.#stepWaits.some((wait) => wait.peer === peer),
    });
  }

  /** Ends the wait for one peer, or with -1 all. */
  #endWaits(only: number): void {
    for (const [index, start] of this.#stalledSince) {
      if (only >= 0 && only !== index) continue;
      this.#stalledSince.delete(index);
      this.#stepWaits.push({ start, end: this.now, peer: this.communicator.worldRanks[index] });
    }
  }

  #endStep(): void {
    if (!this.#step) return;
    this.#endWaits(-1);
    this.#step.end = this.now;
    this.steps.push(this.#step);
    // CPU_TS waits for several peers at once.
    for (const wait of withoutOverlaps(this.#stepWaits)) this.waits.push(wait);
    this.#step = undefined;
    this.#stepWaits = [];
  }
}
