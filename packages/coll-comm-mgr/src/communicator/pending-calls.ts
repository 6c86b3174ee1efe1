import type { HcclError, Signature } from '@hcomm/plugin-api';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { Subject } from '../dfx/waits.js';

interface Call {
  readonly subject: Subject;
  readonly signature: Signature;
  settle(error: HcclError): void;
}

/** A communicator's calls that have not ended. It keeps the flight recorder up to date on them. */
export class PendingCalls {
  readonly all = new Set<Call>();
  readonly #collectives = new Map<number, Signature>();

  constructor(private readonly recorder: FlightRecorder) {}

  add(call: Call): void {
    this.all.add(call);
    if (typeof call.subject === 'number') this.#collectives.set(call.subject, call.signature);
    this.recorder.waits.countPending(call.subject, 1);
    this.#describeOldest();
  }

  delete(call: Call): void {
    this.all.delete(call);
    if (typeof call.subject === 'number') this.#collectives.delete(call.subject);
    this.recorder.waits.countPending(call.subject, -1);
    this.#describeOldest();
  }

  /** It is the one that errors speak of, and later calls may have displaced its text. */
  #describeOldest(): void {
    const signature = this.#collectives.get(this.recorder.finished + 1);
    if (signature) this.recorder.recordText(signature);
  }
}
