import { Fifo, type Launch } from '@hcomm/base-comm/internal';
import { HcclError, type Phase } from '@hcomm/plugin-api';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { Call, CallHost } from './call.js';

interface Entry {
  readonly call: Call;
  readonly number: number;
  /** Missing if its only launch has been made. */
  readonly deferred?: Deferred;
  ended: boolean;
}

export interface Deferred {
  readonly phases: Iterator<Phase | Promise<unknown>, unknown>;
  readonly launch: (phase: Phase) => Launch | undefined;
}

/**
 * The collectives that have not ended, in order. A call in phases starts when it is the oldest, and
 * later calls wait behind it. All others go straight to the engine.
 */
export class CollectiveQueue {
  readonly #entries = new Fifo<Entry>();
  #deferred = 0;
  #running = false;

  constructor(
    private readonly host: CallHost,
    private readonly recorder: FlightRecorder,
  ) {}

  /** A new call must wait here instead of being launched. */
  get holding(): boolean {
    return this.#deferred > 0;
  }

  track(call: Call, number: number, launch: Launch): void {
    const entry: Entry = { call, number, ended: false };
    this.#entries.push(entry);
    whenSettled(launch, () => {
      entry.ended = call.launchEnded(launch.fault);
      this.#advance();
    });
  }

  defer(call: Call, number: number, deferred: Deferred): void {
    this.#entries.push({ call, number, deferred, ended: false });
    this.#deferred++;
    this.#advance();
  }

  /** The communicator has failed or is destroyed. */
  clear(): void {
    this.#entries.drain();
    this.#deferred = 0;
    this.#running = true;
  }

  #advance(): void {
    for (let oldest; (oldest = this.#entries.at(0));) {
      if (oldest.deferred && !oldest.ended && !this.#running)
        this.#runPhases(oldest, oldest.deferred);
      if (!oldest.ended || this.#entries.at(0) !== oldest) return;
      this.#entries.shift();
      if (oldest.deferred) this.#deferred--;
      this.recorder.finished = (this.#entries.at(0)?.number ?? this.recorder.started + 1) - 1;
      oldest.call.settle();
    }
  }

  #runPhases(entry: Entry, { phases, launch: start }: Deferred): void {
    const { call, number } = entry;
    this.#running = true;
    try {
      for (let next = phases.next(); !next.done; next = phases.next()) {
        if ('then' in next.value) return this.#resumeAfter(next.value, entry);
        const launch = start(next.value);
        if (!launch) continue;
        return whenSettled(launch, () => {
          // A later phase would need the array that was lost.
          const { fault } = launch;
          if (!call.launchEnded(fault?.kind === 'lostArray' ? { kind: 'shortArray' } : fault))
            return;
          this.#running = false;
          this.#advance();
        });
      }
      entry.ended = true;
      this.#running = false;
    } catch (cause) {
      this.host.giveUp(interruption(`Call ${number}`, cause));
    }
  }

  #resumeAfter(promise: Promise<unknown>, { call, number }: Entry): void {
    promise.then(
      () => {
        if (call.settled) return;
        this.#running = false;
        this.#advance();
      },
      (cause) => call.settled || this.host.giveUp(interruption(`Call ${number}`, cause)),
    );
  }
}

export function interruption(subject: string, cause: unknown): HcclError {
  if (cause instanceof HcclError) return cause;
  const code = cause instanceof RangeError ? 'HCCL_E_MEMORY' : 'HCCL_E_PARA';
  return new HcclError(code, `${subject} could not go on: ${(cause as Error).message}`, { cause });
}

export function whenSettled(launch: Launch, then: () => void): void {
  if (launch.settled) then();
  else launch.onSettled = then;
}
