import { COLLECTIVES } from '@hccl/ops/plan';
import { bare } from '../choose.js';
import { readCluster } from '../cluster/cluster-file.js';
import type { ClusterFlags } from '../cluster/flags.js';
import { imaginedPods } from '../cluster/imagined-pods.js';
import { isModulePath, loadModule } from '../operators/load-module.js';
import { builtIn, findOperator, operatorsOf, ownAlgorithms } from '../operators/plannable.js';
import { checkParameterNames } from '../operators/set-option.js';
import { checkOutput } from '../output-file.js';
import { arithmeticsOf, noArithmetic, readArithmetic } from './arithmetic.js';
import { type Cluster, imagine, standardClusters } from './clusters.js';
import { explain, type ExplainFlags } from './explain.js';
import { kernelNameOf, sweepKernels } from './kernels.js';
import { runSweep } from './run-sweep.js';

export interface VerifyFlags extends ClusterFlags, ExplainFlags {
  readonly operator?: string;
  readonly count?: number;
}

/** All ranks' programs are held at once, and together they grow with the square of the ranks. */
const MAX_RANKS = 128;

const isOperator = (word: string): boolean => COLLECTIVES.some((name) => bare(name) === bare(word));

/** `words` may name a built-in operator or a module, and a cluster file. */
export async function runVerify(words: readonly string[], flags: VerifyFlags): Promise<void> {
  const modules = words.filter(isModulePath);
  const names = [
    ...words.filter(isOperator),
    ...(flags.operator === undefined ? [] : [flags.operator]),
  ];
  const others = words.filter((word) => !isModulePath(word) && !isOperator(word));
  if ([modules, names, others].some(({ length }) => length > 1)) {
    throw new Error('Give at most one operator, one module (.js or .ts) and one cluster file.');
  }
  if (flags.html !== undefined) checkOutput(flags.html);
  const cluster = chosenCluster(others.at(0), flags);
  const module = modules.length > 0 ? await loadModule(modules[0], true) : undefined;
  const kernels = (module?.kernels ?? []).filter(
    (each) => names.length === 0 || bare(kernelNameOf(each)) === bare(names[0]),
  );
  if (kernels.length > 0 && (names.length > 0 || operatorsOf(module!).length === 0)) {
    const stray = (['algo', 'set', 'dtype', 'op', 'root'] as const).find((flag) => flag in flags);
    if (stray) throw new Error(`--${stray} is not for a kernel, whose example() gives its launch.`);
    if (flags.print !== undefined && (flags.count === undefined || !cluster)) {
      throw new Error('--print needs --count and a cluster: -n, --hosts or a file.');
    }
    return runSweep([], [], module, {}, flags, sweepKernels(kernels, cluster, flags));
  }
  const all = module ? operatorsOf(module) : COLLECTIVES.map(builtIn);
  const named = names.length === 0 ? all : [findOperator(names[0], module)];
  const only = readArithmetic(flags);
  const operators = named.filter((operator) => arithmeticsOf(operator, only).length > 0);
  if (operators.length === 0) throw noArithmetic(named, only);
  if (module && ownAlgorithms(named[0], module).length === 0) {
    throw new Error(`${modules[0]} adds nothing to ${named[0].name}. Leave out one of the two.`);
  }
  checkParameterNames(flags.set, operators);
  if (flags.count === undefined) {
    const stray = (['print', 'root', 'wire'] as const).find((flag) => flags[flag] !== undefined);
    if (stray) throw new Error(`--${stray} needs --count.`);
    if (cluster && cluster.graph.size > MAX_RANKS) {
      throw new Error(
        `The cluster has ${cluster.graph.size} ranks; verify takes up to ${MAX_RANKS}. ` +
          `On a larger one, check a single call with --operator and --count.`,
      );
    }
    runSweep(
      cluster ? [cluster] : standardClusters(),
      operators,
      module,
      only,
      flags,
      sweepKernels(kernels, cluster, flags),
    );
  } else if (cluster && operators.length === 1) {
    const [operator] = operators;
    const call = { dtype: only.dtype ?? 'fp32', op: only.op, count: flags.count };
    explain(cluster, operator, ownAlgorithms(operator, module), call, flags);
  } else {
    throw new Error('--count needs --operator and a cluster: -n, --hosts or a file.');
  }
}

function chosenCluster(file: string | undefined, flags: ClusterFlags): Cluster | undefined {
  const pods = imaginedPods(file, flags);
  if (pods) return imagine(pods, undefined, flags.planes);
  const table = readCluster(file, flags.topo);
  return table && { name: (file ?? flags.topo)!, graph: table.graph };
}
