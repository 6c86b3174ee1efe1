import { formatProgram, type RankGraph } from '@hcomm/plugin-api';
import { VerificationError, type VirtualRank } from '@hcomm/virtual';
import { formatBytes } from '../figures.js';
import type { Page, Section } from './model.js';
import { writePage } from './page.js';
import { walkthroughOf } from './walkthrough.js';

/** One call that was checked. */
export interface CheckedCall {
  readonly title: string;
  /** It may throw, if planning is what failed. */
  readonly ranks: () => readonly VirtualRank[];
  readonly graph?: RankGraph;
  /** Why it failed. */
  readonly error?: unknown;
}

export interface SweepReport {
  readonly title: string;
  readonly rows: readonly {
    readonly operator: string;
    readonly algorithms: readonly string[];
    readonly calls: number;
    readonly failed: number;
  }[];
  readonly unchecked: readonly string[];
  /** The failures, or else an example. */
  readonly shown: readonly CheckedCall[];
}

const LONGEST_LISTING = 100_000;

/** The page of `verify --count`. `traffic` is missing if the call failed. */
export function writeCallPage(
  path: string,
  call: CheckedCall,
  { algorithm, why }: { algorithm: string; why: string },
  traffic?: { messages: number; bytes: number },
): void {
  const facts: Page['facts'] = [
    ['Result', traffic ? 'verified' : 'FAILED'],
    ['Algorithm', algorithm],
    ['Why', why],
    ...(traffic ? [['Messages', String(traffic.messages)] as const] : []),
    ...(traffic ? [['Sent', formatBytes(traffic.bytes)] as const] : []),
  ];
  const sections = sectionsOf({ ...call, title: algorithm });
  writePage(path, { command: 'verify', title: call.title, facts, notes: [], sections });
}

export function writeSweepPage(path: string, { title, rows, unchecked, shown }: SweepReport): void {
  const sum = (field: 'calls' | 'failed'): number => rows.reduce((all, row) => all + row[field], 0);
  const failed = shown.some(({ error }) => error !== undefined);
  const facts: Page['facts'] = [
    ['Result', failed ? 'FAILED' : 'verified'],
    ['Calls', String(sum('calls'))],
    ['Failed calls', String(sum('failed'))],
  ];
  const table: Section = {
    kind: 'table',
    heading: 'Operators',
    columns: ['Operator', 'Calls', 'Failed', 'Algorithms'],
    alignment: 'lrrl',
    rows: rows.map(({ operator, calls, failed, algorithms }) => ({
      cells: [operator, String(calls), String(failed), algorithms.join(', ')],
      bad: failed > 0,
    })),
  };
  const notes = unchecked.map((note) => `Not checked: ${note}`);
  const sections = [table, ...shown.flatMap(sectionsOf)];
  writePage(path, { command: 'verify', title, facts, notes, sections });
}

function sectionsOf({ title, ranks, graph, error }: CheckedCall): Section[] {
  if (error === undefined) return [walkthroughOf(`${title}, step by step`, ranks(), graph)];
  const text = error instanceof Error ? error.message : JSON.stringify(error);
  const failure: Section = { kind: 'listing', heading: `${title} fails`, text, bad: true };
  if (!(error instanceof VerificationError) || error.fault === 'trap') return [failure];
  if (error.fault !== 'malformed')
    return [failure, walkthroughOf('Where it fails', ranks(), graph, error)];

  // A malformed program cannot be run, and may be too broken even to print.
  const { rank, thread = 0 } = error.place;
  try {
    const listing = formatProgram(ranks()[rank].threads[thread]).slice(0, LONGEST_LISTING);
    return [failure, { kind: 'listing', heading: `The program of rank ${rank}`, text: listing }];
  } catch {
    return [failure];
  }
}
