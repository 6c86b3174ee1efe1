import { HcclError } from '@hcomm/plugin-api';
import type { LaunchError, RankExit } from './options.js';

export interface Outcome {
  readonly exit: RankExit;
  /** 0 for the rank that ended first. */
  readonly order: number;
  /** The launcher had told the rank to end. */
  readonly stopped: boolean;
  readonly blamesPeer: boolean;
  readonly stderrTail: readonly string[];
}

export function describeExit({ rank, exitCode, signal }: RankExit): string {
  return `rank ${rank} ${signal ? `was killed by ${signal}` : `exited with code ${exitCode}`}`;
}

/**
 * The error of a job, if a rank failed. Its first line is the summary, and the rest is the end of
 * the first failing rank's standard error. `outcomes` are in rank order.
 */
export function jobFailure(outcomes: readonly Outcome[]): LaunchError | undefined {
  const [first, ...others] = outcomes.filter(({ exit }) => exit.exitCode !== 0).sort(causesFirst);
  if (!first) return undefined;

  const stopped = others.filter((outcome) => outcome.stopped);
  const failed = others.filter((outcome) => !outcome.stopped);
  const summary = [
    describeExit(first.exit),
    ...(failed.length > 0 ? [`then ${nameRanks(failed)} failed`] : []),
    ...(stopped.length > 0 ? [`${nameRanks(stopped)} had to be ended`] : []),
  ].join('; ');
  const { rank, exitCode } = first.exit;
  const message = [summary, ...first.stderrTail.map((line) => `[${rank}] ${line}`)].join('\n');
  return Object.assign(new HcclError('HCCL_E_REMOTE', message, { ranks: [rank] }), {
    exitCode,
    exits: outcomes.map(({ exit }) => exit),
  });
}

/** A rank that only saw a peer fail can exit sooner than that peer does. */
function causesFirst(a: Outcome, b: Outcome): number {
  return +a.stopped - +b.stopped || +a.blamesPeer - +b.blamesPeer || a.order - b.order;
}

function nameRanks(outcomes: readonly Outcome[]): string {
  const ranks = outcomes.map(({ exit }) => exit.rank).sort((a, b) => a - b);
  if (ranks.length > 8) return `${ranks.length} other ranks`;
  return `${ranks.length === 1 ? 'rank' : 'ranks'} ${ranks.join(', ')}`;
}
