import { type CheckedCall, type SweepReport, writeSweepPage } from '../html/verify-page.js';
import type { OperatorModule } from '../operators/load-module.js';
import { ownAlgorithms, type Plannable } from '../operators/plannable.js';
import { printableLines, printJson } from '../terminal.js';
import { arithmeticsOf, type Arithmetic } from './arithmetic.js';
import type { Cluster } from './clusters.js';
import type { ExplainFlags } from './explain.js';
import type { KernelTally } from './kernels.js';
import { type Failure, Tally } from './tally.js';

const FAILURES_SHOWN = 10;

type Outcome = Pick<Tally, 'calls' | 'failures' | 'failedCalls' | 'example'>;

/** Verifies many calls of each operator on each cluster, and reports. Throws if any failed. */
export function runSweep(
  clusters: readonly Cluster[],
  operators: readonly Plannable[],
  module: OperatorModule | undefined,
  only: Partial<Arithmetic>,
  { algo, set: parameters, json, html }: ExplainFlags,
  kernels: Iterable<KernelTally>,
): void {
  const started = performance.now();
  const width = Math.max(15, ...operators.map(({ name }) => name.length + 1));
  const failures: Failure[] = [];
  const unchecked: string[] = [];
  const rows: SweepReport['rows'][number][] = [];
  const tallies: Tally[] = [];
  let refusal: Error | undefined;
  const addRow = (operator: string, algorithms: readonly string[], tally: Outcome): void => {
    const { calls } = tally;
    const failed = tally.failures.length;
    failures.push(...tally.failures);
    rows.push({ operator, algorithms, calls, failed });
    const verdict = failed > 0 ? `${failed} FAILED` : 'ok';
    const line = `${operator.padEnd(width)}${String(calls).padStart(5)} calls  ${verdict}`;
    if (!json) console.log(printableLines(`${line}  ${algorithms.join(' ')}`));
  };

  for (const each of operators) {
    const operator = each.name;
    const [own, arithmetics] = [ownAlgorithms(each, module), arithmeticsOf(each, only)];
    const tally = new Tally(each, { algo, own, arithmetics, parameters }, clusters);
    tallies.push(tally);
    const { algorithms, calls } = tally;
    refusal ??= tally.refusal;
    unchecked.push(...tally.unchecked);
    if (calls === 0 && algo === undefined) {
      const remedy = each.planner ? 'Give its definition an example()' : 'Name a cluster';
      const message = `None of the calls could run. ${remedy} that it takes.`;
      failures.push({
        cluster: 'any cluster',
        operator,
        algorithm: 'any algorithm',
        call: 'nothing checked',
        message,
      });
    }
    if (calls === 0) continue;
    addRow(operator, algorithms, tally);
  }
  const ofKernels = [...kernels];
  for (const tally of ofKernels) {
    unchecked.push(...tally.unchecked);
    addRow(tally.name, ['kernel'], tally);
  }
  if (algo !== undefined && rows.length === 0) {
    throw refusal ?? new Error(`${algo} can run none of the calls on any of these clusters.`);
  }

  const calls = rows.reduce((sum, row) => sum + row.calls, 0);
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  const covered = tallies.flatMap(({ coverage }) => [...coverage.values()]);
  const used = clusters.filter((cluster) => covered.some((each) => each.clusters.has(cluster)));
  const names = [
    ...new Set([...used, ...ofKernels.flatMap((each) => each.clusters)].map(({ name }) => name)),
  ];
  const where = names.length === 1 ? names[0] : `${names.length} clusters`;
  const limits = limitsOf(operators, tallies, used);
  const ok = failures.length === 0;
  if (html !== undefined) {
    const shown = callsToDraw([...tallies, ...ofKernels], failures);
    writeSweepPage(html, { title: where, rows, unchecked: [...unchecked, ...limits], shown });
  }
  if (json) {
    printJson({
      ok,
      calls,
      seconds,
      clusters: names,
      operators: rows,
      failures,
      unchecked,
      limits,
    });
  } else {
    if (ok) console.log(`Verified ${calls} calls on ${printableLines(where)} in ${seconds} s.`);
    for (const note of ok ? [...unchecked, ...limits] : unchecked)
      console.log(`Not checked: ${printableLines(note)}`);
  }
  if (ok) return;
  const failed = rows.reduce((sum, row) => sum + row.failed, 0);
  const summary =
    failed > 0 ? `${failed} of ${calls} calls failed.` : 'An operator went unchecked.';
  throw new Error([summary, ...firstOfEachKind(failures).map(formatFailure)].join('\n'));
}

/** Where the sweep ended, as sentences. */
function limitsOf(
  operators: readonly Plannable[],
  tallies: readonly Tally[],
  clusters: readonly Cluster[],
): string[] {
  const covered = tallies.flatMap(({ coverage }) => [...coverage.values()]);
  const possible = operators.flatMap((operator) => arithmeticsOf(operator));
  const untried = (field: 'dtype' | 'op', plural: string): string[] => {
    const tried = new Set(covered.flatMap(({ types, ops }) => [...(field === 'op' ? ops : types)]));
    const missing = possible.some((each) => each[field] && !tried.has(each[field]));
    const names = [...tried].filter(Boolean).join(', ');
    return missing && names ? [`${plural} other than ${names}. Try them with --${field}.`] : [];
  };
  const most = Math.max(0, ...clusters.map(({ graph }) => graph.size));
  const others = clusters.length > 1 ? `, such as those of more than ${most} ranks` : '';
  return [
    ...tallies.flatMap(({ leftOut }) => leftOut),
    ...untried('dtype', 'types'),
    ...untried('op', 'ops'),
    `other counts with each type and op, and other clusters${others}. Try one with --count and a cluster.`,
  ];
}

function callsToDraw(tallies: readonly Outcome[], failures: readonly Failure[]): CheckedCall[] {
  if (failures.length === 0) return tallies.flatMap(({ example }) => example ?? []).slice(0, 1);
  const calls = new Map(tallies.flatMap(({ failedCalls }) => [...failedCalls]));
  return firstOfEachKind(failures).map(
    (failure) =>
      calls.get(failure) ?? {
        title: failure.operator,
        ranks: () => [],
        error: new Error(failure.message),
      },
  );
}

/** One mistake fails many calls alike, and the first is on the smallest cluster. */
function firstOfEachKind(failures: readonly Failure[]): Failure[] {
  const firsts = new Map<string, Failure>();
  for (const failure of failures) {
    const { operator, algorithm, fault, message } = failure;
    const kind = `${operator} ${algorithm} ${fault ?? message.replace(/\d+/g, '')}`;
    if (!firsts.has(kind)) firsts.set(kind, failure);
  }
  return [...firsts.values()].slice(0, FAILURES_SHOWN);
}

function formatFailure({ cluster, operator, algorithm, call, message }: Failure): string {
  return `${operator} with ${algorithm} on ${cluster} (${call})\n  ${message}`;
}
