import { formatProgram, type RankGraph } from '@hcomm/plugin-api';
import { type Call, isVForm, layoutsOf } from '../op-common/call.js';
import { fingerprint, SAMPLE_COUNT } from '../op-common/fingerprint.js';
import { partition } from '../op-common/partition.js';
import { type Registration, registry } from '../op-common/selector/registry.js';
import { factsOf, plan } from './plan.js';

const SAMPLE_BYTES = Array.from({ length: 40 }, (_, power) => 2 ** power - 1);

const known = new WeakMap<RankGraph, { of: readonly Registration[]; text: string }>();

/** The `registered` field of signatures, by which ranks tell that they added the same algorithms. */
export function registeredFingerprint(graph: RankGraph): string | undefined {
  const { algorithms } = registry;
  if (algorithms.length === 0) return undefined;
  if (known.get(graph)?.of !== algorithms) {
    const text = algorithms.map((each) => describe(each, graph)).join(' ');
    known.set(graph, { of: algorithms, text });
  }
  return known.get(graph)!.text;
}

function describe({ operator, algorithm: { name }, rule }: Registration, graph: RankGraph): string {
  const { size } = graph;
  const count = SAMPLE_COUNT * size;
  const amount = isVForm(operator)
    ? { count: 0, ...layoutsOf(operator, partition(count, size)) }
    : { count };
  const call: Call = { operator, dtype: 'fp32', ...amount, algo: name };
  const hash = fingerprint(size, (rank) => {
    const facts = factsOf(call, graph);
    const takes = SAMPLE_BYTES.map((bytes) => Number(rule?.when?.({ ...facts, bytes }) ?? 2));
    return takes.join('') + formatProgram(plan(call, graph, rank).program);
  });
  return `${operator}.${name}#${hash}`;
}
