import type { RaceSettings } from './race.js';

export const USUAL_OPERATORS = 'all-reduce,all-gather,reduce-scatter,all-to-all,broadcast,reduce';

export interface TuneFlags extends RaceSettings {
  readonly ranks?: number;
  readonly output: string;
  readonly operator?: string;
  readonly bytes: readonly number[];
  readonly dryRun?: boolean;
  readonly json?: boolean;
  /** Set on the ranks that `-n` starts. */
  readonly asRank?: boolean;
}
