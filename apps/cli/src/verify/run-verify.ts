import { algorithmsOf, type Collective, COLLECTIVES, plan } from '@hccl/ops';
import { HcclError } from '@hcomm/plugin-api';
import { VerificationError } from '@hcomm/virtual';
import { readClusterFile } from '../cluster-file.js';
import { printable } from '../printable.js';
import { type Cluster, imagine, standardClusters } from './clusters.js';
import { explain, type ExplainOptions } from './explain.js';
import { printJson } from './json.js';
import { trialsOf } from './sweep.js';
import { callOf, describeTrial, runTrial, type Trial } from './trial.js';

export interface VerifyCommandOptions extends ExplainOptions {
  readonly topo?: string;
  readonly ranks?: number;
  readonly hosts?: readonly number[][];
  readonly operator?: string;
  readonly count?: number;
}

interface Failure extends Partial<Pick<VerificationError, 'fault' | 'place' | 'slice' | 'cycle'>> {
  readonly cluster: string;
  readonly operator: Collective;
  readonly algorithm: string;
  readonly call: string;
  readonly message: string;
}

/** All ranks' programs are held at once, and together they grow with the square of the ranks. */
const MAX_RANKS = 128;
const FAILURES_SHOWN = 10;

export function runVerify(file: string | undefined, options: VerifyCommandOptions): void {
  const cluster = chosenCluster(file, options);
  const operators =
    options.operator === undefined ? COLLECTIVES : [operatorNamed(options.operator)];
  if (options.count === undefined) {
    if (options.print !== undefined) throw new Error('--print needs --count.');
    if (cluster && cluster.graph.size > MAX_RANKS) {
      throw new Error(
        `The cluster has ${cluster.graph.size} ranks; verify takes up to ${MAX_RANKS}. ` +
          `On a larger one, check a single call with --operator and --count.`,
      );
    }
    sweep(cluster ? [cluster] : standardClusters(), operators, options);
  } else if (cluster && operators.length === 1) {
    explain(cluster, operators[0], options.count, options);
  } else {
    throw new Error('--count needs --operator and a cluster: --ranks, --hosts or a file.');
  }
}

function sweep(
  clusters: readonly Cluster[],
  operators: readonly Collective[],
  { algo, json }: VerifyCommandOptions,
): void {
  const started = performance.now();
  const failures: Failure[] = [];
  const rows = [];
  let refusal: Error | undefined;

  for (const operator of operators) {
    const [failuresBefore, used] = [failures.length, new Set<string>()];
    let calls = 0;
    for (const cluster of clusters) {
      const refused = algo === undefined ? undefined : refusalOf(operator, algo, cluster);
      refusal ??= refused;
      for (const trial of refused ? [] : trialsOf(operator, cluster.graph, algo)) {
        calls++;
        try {
          used.add(runTrial(trial, cluster.graph).plans[0].algorithm);
        } catch (error) {
          failures.push(failureOf(error, trial, cluster));
        }
      }
    }
    if (calls === 0) continue;
    const known = algorithmsOf(operator);
    const algorithms = [...used].sort((a, b) => known.indexOf(a) - known.indexOf(b));
    const row = { operator, algorithms, calls, failed: failures.length - failuresBefore };
    rows.push(row);
    const verdict = row.failed > 0 ? `${row.failed} FAILED` : 'ok';
    const line = `${operator.padEnd(15)}${String(calls).padStart(5)} calls  ${verdict}`;
    if (!json) console.log(`${line}  ${algorithms.join(' ')}`);
  }
  if (refusal && rows.length === 0) throw refusal;

  const calls = rows.reduce((sum, row) => sum + row.calls, 0);
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  const names = clusters.map(({ name }) => name);
  const ok = failures.length === 0;
  if (json) printJson({ ok, calls, seconds, clusters: names, operators: rows, failures });
  else if (ok) {
    const where = names.length > 1 ? `${names.length} clusters` : printable(names[0]);
    console.log(`Verified ${calls} calls on ${where} in ${seconds} s.`);
  }
  if (ok) return;
  const shown = failures.slice(0, FAILURES_SHOWN).map(formatFailure);
  throw new Error(`${failures.length} of ${calls} calls failed.\n${shown.join('\n')}`);
}

function chosenCluster(
  file: string | undefined,
  { topo, ranks, hosts }: VerifyCommandOptions,
): Cluster | undefined {
  const pods = ranks === undefined ? hosts : [[ranks]];
  const path = file ?? topo;
  if (path === undefined) return pods && imagine(pods);
  if (pods) throw new Error('Give either a file, or --ranks or --hosts.');
  return { name: path, graph: readClusterFile(path, file === undefined ? {} : { topo }).graph };
}

function operatorNamed(name: string): Collective {
  const key = name.toLowerCase().replace(/[-_]/g, '');
  const operator = COLLECTIVES.find((each) => each.toLowerCase() === key);
  if (operator) return operator;
  throw new Error(`There is no operator "${name}"; expected one of ${COLLECTIVES.join(', ')}.`);
}

/** Why an operator cannot run `algo` on a cluster. */
function refusalOf(operator: Collective, algo: string, { graph }: Cluster): Error | undefined {
  try {
    plan(callOf({ operator, algo, dtype: 'fp32', count: 0 }, graph.size, 0), graph, 0);
    return undefined;
  } catch (error) {
    if (error instanceof HcclError) return error;
    throw error;
  }
}

function failureOf(error: unknown, trial: Trial, cluster: Cluster): Failure {
  const { fault, place, slice, cycle } =
    error instanceof VerificationError ? error : ({} as Failure);
  return {
    cluster: cluster.name,
    operator: trial.operator,
    algorithm: trial.algo ?? 'the selected algorithm',
    call: describeTrial(trial),
    message: error instanceof Error ? error.message : String(error),
    ...{ fault, place, slice, cycle },
  };
}

function formatFailure({ cluster, operator, algorithm, call, message }: Failure): string {
  return `${operator} with ${algorithm} on ${cluster} (${call})\n  ${message}`;
}
