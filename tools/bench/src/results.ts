import { readFileSync } from 'node:fs';
import {
  mediansOf,
  ratioOf,
  type Standing,
  standingOf,
  usualDistance,
  type Verdict,
  verdictOf,
} from './statistics.js';
import type { Distance, Findings, Row, Settings, Suite, Target } from './suite.js';

export interface RowReport extends Row {
  /** The state of the cores that `medians` and `ratio` are from. */
  readonly usualCores?: Distance;
  readonly medians: Readonly<Record<string, number>>;
  readonly ratio?: number;
  /** From the rounds in the other state, if there were any. */
  readonly otherRatio?: number;
}

export interface SuiteReport extends Pick<Suite, 'name' | 'description'> {
  readonly skipped?: string;
  readonly rows: readonly RowReport[];
  /** Against the peers: each cell in its usual state, and the cells that were seen in one state. */
  readonly ratios?: Standing;
  readonly near?: Standing;
  readonly far?: Standing;
  readonly targets: readonly (Target & { readonly verdict: Verdict })[];
}

export const RESULTS_VERSION = 2;

/** What `--json` prints. Times are in seconds. */
export interface Results {
  readonly version: number;
  readonly machine: { cpu?: string; cores: number; kernel: string; node: string };
  readonly method: Omit<Settings, 'progress'>;
  readonly suites: readonly SuiteReport[];
}

function reportOf(row: Row): RowReport {
  const usualCores = usualDistance(row);
  const otherRatio = ratioOf(row, usualCores === 'near' ? 'far' : 'near');
  return { ...row, usualCores, medians: mediansOf(row), ratio: ratioOf(row), otherRatio };
}

export function summarise(suite: Suite, { rows, targets }: Findings): SuiteReport {
  return {
    name: suite.name,
    description: suite.description,
    rows: rows.map(reportOf),
    ...(suite.againstPeers && {
      ratios: standingOf(rows),
      near: standingOf(rows, 'near'),
      far: standingOf(rows, 'far'),
    }),
    targets: targets.map((target) => ({ ...target, verdict: verdictOf(target) })),
  };
}

export function readResults(file: string): Results {
  const remedy = 'Make one with: npm run -s bench -- --json > FILE';
  let results: Partial<Results> | null;
  try {
    results = JSON.parse(readFileSync(file, 'utf8').trim()) as typeof results;
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}. ${remedy}`, { cause });
  }
  const { version, machine, method, suites } = results ?? {};
  const isReport = (suite?: SuiteReport): boolean =>
    Array.isArray(suite?.rows) && Array.isArray(suite.targets);
  const whole = machine && method && Array.isArray(suites) && suites.every(isReport);
  if (version === RESULTS_VERSION && whole) {
    return { version, machine, method, suites };
  }
  throw new Error(`${file} holds no results of version ${RESULTS_VERSION}. ${remedy}`);
}
