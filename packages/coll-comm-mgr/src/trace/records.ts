/**
 * One line of JSON in a rank's record file. A file starts with its `rank` line, and defines each
 * thread and signature before it uses it. Times are microseconds on the clock of `process.hrtime`.
 */
export type TraceRecord =
  | {
      readonly type: 'rank';
      readonly format: 'hccl-records';
      readonly version: 1;
      readonly job: string;
      readonly rank: number;
      readonly size: number;
      readonly host: string;
      /** Equal for ranks that read one clock. */
      readonly clock: string;
      /** The time of day at which that clock read 0, in microseconds since 1970. */
      readonly clockOrigin: number;
      /** Counts the rank's files. Only the last two are kept. */
      readonly part: number;
      readonly eventsBefore: number;
    }
  | {
      readonly type: 'communicator';
      readonly id: string;
      readonly name: string;
      readonly worldRanks: readonly number[];
    }
  | {
      readonly type: 'thread';
      readonly id: number;
      readonly communicator: string;
      readonly lane: string;
      /** Of a transfer's lane; otherwise -1. */
      readonly peer: number;
    }
  | {
      readonly type: 'signature';
      readonly id: number;
      readonly fields: Readonly<Record<string, string | number | undefined>>;
    }
  | {
      readonly type: 'events';
      readonly thread: number;
      /** Three numbers for each call made: its number, its signature and the time. */
      readonly calls: readonly number[];
      /** Events lost before these. */
      readonly dropped: number;
      /** `ThreadTrace.takeWords()`, in base 64. */
      readonly words: string;
    }
  | { readonly type: 'alive'; readonly micros: number }
  | { readonly type: 'closed'; readonly communicator: string; readonly micros: number }
  | { readonly type: 'failure'; readonly message: string };
