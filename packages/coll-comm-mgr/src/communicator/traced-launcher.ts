import type { Pending, Signature } from '@hcomm/plugin-api';
import { CallLauncher, type LauncherHost, type Transfer } from './launcher.js';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import { type CommunicatorTrace, flushIfDue } from '../trace/communicator-trace.js';

/** Tells a trace the name of each call and when it was made. An untraced job never runs this. */
export class TracedLauncher extends CallLauncher {
  readonly #recorder: FlightRecorder;
  #noted = 0;

  constructor(
    host: LauncherHost,
    private readonly trace: CommunicatorTrace,
  ) {
    super(host);
    this.#recorder = host.recorder;
  }

  override collective(...args: Parameters<CallLauncher['collective']>): Pending | undefined {
    this.#noteCollective(args[0]);
    return flushing(super.collective(...args));
  }

  override collectiveInPhases(...args: Parameters<CallLauncher['collectiveInPhases']>): Pending {
    this.#noteCollective(args[0]);
    return flushing(super.collectiveInPhases(...args));
  }

  override transfer(...args: Parameters<CallLauncher['transfer']>): Pending | undefined {
    const { subject, program, sequence } = args[1] as Transfer;
    if (program) this.trace.noteCall(subject.lane, subject.peer, sequence.next, args[0]);
    return flushing(super.transfer(...args));
  }

  #noteCollective(signature: Signature): void {
    const number = this.#recorder.started + 1;
    // `collective` may go on to `collectiveInPhases`.
    if (number > this.#noted) this.trace.noteCall('collective', -1, number, signature);
    this.#noted = number;
  }
}

/** The thread may be busy for long after a call, so its events are written when it ends. */
function flushing<Result extends Pending | undefined>(pending: Result): Result {
  flushIfDue();
  if (!pending) return pending;
  return {
    promise: () => pending.promise().finally(flushIfDue),
    setAwaited: (awaited) => pending.setAwaited?.(awaited),
    wait() {
      pending.wait();
      flushIfDue();
    },
  } as Result;
}
