import type { Readable } from 'node:stream';
import type { Environment } from './environment.js';
import type { RankExit } from './options.js';

/** A running process or worker thread, as its job sees it. */
export interface StartedRank {
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Never rejects. Output may still arrive afterwards. */
  readonly ended: Promise<Ending>;
  /** Does nothing once the rank has ended. */
  kill(signal: NodeJS.Signals): void;
}

/** Where ranks start: processes or threads of this host, or processes of others. */
export interface Site {
  /** `index` counts the ranks that this launcher starts. */
  start(env: Environment, index: number): StartedRank;
  /** Every rank has ended. */
  close(): void;
}

export interface Ending extends Omit<RankExit, 'rank'> {
  /** An error that the rank could not print itself. */
  readonly unprinted?: string;
}
