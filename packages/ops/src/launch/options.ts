import type { HcclError } from '@hcomm/plugin-api';

/** The path or `file:` URL of a JavaScript or TypeScript file, or any program. */
export type LaunchEntry = string | URL | { readonly command: string };

/** Variables to add to the inherited ones. `undefined` removes one. */
export type LaunchEnv = Readonly<Record<string, string | undefined>>;

/** A line that a rank has printed. */
export interface OutputLine {
  /** The rank that printed it. */
  readonly rank: number;
  /** Where it printed it. */
  readonly stream: 'stdout' | 'stderr';
  /** The line, without its end. */
  readonly text: string;
}

/** The options of {@link launch}. */
export interface LaunchOptions {
  /** The number of ranks in the job. */
  readonly size: number;
  /** Whether a rank is a process (the default) or a worker thread of this one. */
  readonly mode?: 'process' | 'worker';
  /** What each rank finds in `process.argv.slice(2)`. */
  readonly args?: readonly string[];
  /** Variables for all ranks or for each. They beat the launcher's own. */
  readonly env?: LaunchEnv | ((rank: number) => LaunchEnv);
  /**
   * The ranks to start here, when other hosts start the rest. The bootstrap address and the secret
   * then come from the environment, since every host needs the same.
   */
  readonly ranks?: readonly number[];
  /**
   * The host of each rank, as `ssh` takes it. Each needs Node.js and the project at the paths that
   * they have here. `'localhost'` needs no ssh.
   */
  readonly hosts?: readonly string[];
  /** The time between SIGTERM and SIGKILL. By default 10 s if it was passed on, and 2 s otherwise. */
  readonly graceMs?: number;
  /** Lets the other ranks run on when one fails. */
  readonly keepGoing?: boolean;
  /** Starts a replacement with `HCCL_JOIN=1` for a rank that fails, so many times in all. */
  readonly maxRestarts?: number;
  /** Output is printed behind its rank (the default) or unchanged, or a function gets its lines. */
  readonly output?: 'labelled' | 'plain' | ((line: OutputLine) => void);
  /** The signals passed on to process ranks; by default SIGINT, SIGTERM, SIGHUP and SIGTSTP. */
  readonly forwardSignals?: readonly NodeJS.Signals[];
  /** Ends the ranks. `launch` then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** How a rank ended. */
export interface RankExit {
  /** Its number in the job. */
  readonly rank: number;
  /** As a shell reports it: 128 plus the signal's number if a signal ended the rank. */
  readonly exitCode: number;
  /** The signal that ended it, if one did. */
  readonly signal?: NodeJS.Signals;
}

/** A rank failed. The code is `HCCL_E_REMOTE`, and `ranks` holds the rank that failed first. */
export interface LaunchError extends HcclError {
  /** The exit code of the rank that failed first. */
  readonly exitCode: number;
  /** How every rank ended, in rank order. */
  readonly exits: readonly RankExit[];
}
