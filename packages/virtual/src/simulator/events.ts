/** One step of one pass. Times are seconds from the start of the call. */
export interface SimulatedStep {
  readonly rank: number;
  readonly thread: number;
  /** An index into the program's steps. */
  readonly step: number;
  readonly pass: number;
  readonly start: number;
  readonly end: number;
  /** The last peer to come to its side of the step, if that was after `start`. */
  readonly waited?: { readonly peer: number; readonly until: number };
}

/** One window of a send, from when it was issued until its fold had all of it. */
export interface SimulatedMessage {
  readonly from: { readonly rank: number; readonly thread: number; readonly time: number };
  readonly to: SimulatedMessage['from'];
  readonly bytes: number;
}

export interface Observer {
  readonly onStep?: (step: SimulatedStep) => void;
  readonly onMessage?: (message: SimulatedMessage) => void;
  readonly onTasks: (count: number) => void;
}
