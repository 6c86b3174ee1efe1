import type { Collective } from '../call.js';
import type { Algorithm } from '../executor/algorithm.js';
import type { Operator, Rule } from './operator.js';

export interface Registration {
  readonly operator: Collective;
  readonly algorithm: Algorithm;
  readonly rule: Rule | undefined;
}

interface Registry {
  /** It is replaced, never changed, so that whatever was derived from it can tell its age. */
  algorithms: readonly Registration[];
  /** Caches of plans that a new algorithm makes stale. */
  readonly caches: Set<WeakRef<{ clear(): void }>>;
}

const KEY = Symbol.for('hccl.ops.registry.2');

/** All copies of this package on a thread share it, so it does not matter which one is told. */
export const registry: Registry = ((globalThis as { [KEY]?: Registry })[KEY] ??= {
  algorithms: [],
  caches: new Set(),
});

/** Empties `cache` whenever an algorithm is registered. */
export function clearOnRegistration(cache: { clear(): void }): void {
  const { caches } = registry;
  for (const each of caches) if (!each.deref()) caches.delete(each);
  caches.add(new WeakRef(cache));
}

export function register(registration: Registration): void {
  registry.algorithms = [...registry.algorithms, registration];
  for (const cache of registry.caches) cache.deref()?.clear();
}

/** A built-in operator with the algorithms that were added to it. Their rules come first. */
export function withRegistered(name: Collective, builtIn: Operator): Operator {
  if (registry.algorithms.length === 0) return builtIn;
  const added = registry.algorithms.filter(({ operator }) => operator === name);
  if (added.length === 0) return builtIn;
  const algorithms = added.map(({ algorithm }) => algorithm);
  return {
    ...builtIn,
    algorithms: [...builtIn.algorithms, ...algorithms],
    redundant: [...(builtIn.redundant ?? []), ...algorithms],
    rules: [...added.flatMap(({ rule }) => rule ?? []), ...builtIn.rules],
  };
}

export function isRegistered(algorithm: Algorithm): boolean {
  return registry.algorithms.some((each) => each.algorithm === algorithm);
}
