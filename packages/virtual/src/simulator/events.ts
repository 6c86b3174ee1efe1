/** One step of one pass. Times are seconds from the start of the call. */
export interface SimulatedStep {
  /** The rank that runs it. */
  readonly rank: number;
  /** An index into the rank's `threads`. */
  readonly thread: number;
  /** An index into the program's steps. */
  readonly step: number;
  /** The pass, from 0. */
  readonly pass: number;
  /** When it began. */
  readonly start: number;
  /** When its last task ended. */
  readonly end: number;
  /** The last peer to come to its side of the step, if that was after `start`. */
  readonly waited?: { readonly peer: number; readonly until: number };
}

/** One window of a send, from when it was issued until its fold had all of it. */
export interface SimulatedMessage {
  /** The sender, and when it issued the send, in seconds. */
  readonly from: { readonly rank: number; readonly thread: number; readonly time: number };
  /** The receiver, and when it had all of the message. */
  readonly to: SimulatedMessage['from'];
  /** Its size. */
  readonly bytes: number;
}

export interface Observer {
  readonly onStep?: (step: SimulatedStep) => void;
  readonly onMessage?: (message: SimulatedMessage) => void;
  readonly onTasks: (count: number) => void;
}
