import type { Readable } from 'node:stream';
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

export interface Ending extends Omit<RankExit, 'rank'> {
  /** An error that the rank could not print itself. */
  readonly unprinted?: string;
}
