import { statSync } from 'node:fs';
import { register } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Collective } from '@hccl/ops';
import { registeredAlgorithms } from '@hccl/ops/custom';
import { type OperatorInfo, operatorInfo } from '@hccl/ops/plan';

/** What a user's module adds. */
export interface OperatorModule {
  /** The custom operators that it exports. */
  readonly operators: readonly OperatorInfo[];
  /** The algorithms that it registers for built-in operators. */
  readonly algorithms: readonly { readonly operator: Collective; readonly name: string }[];
}

/** Whether an argument names a module, rather than an operator or a cluster file. */
export function isModulePath(text: string): boolean {
  return /\.[cm]?[jt]s$/.test(text);
}

/** Runs a module, which may use any copy of `@hccl/ops`. From then on its algorithms can be planned. */
export async function loadModule(path: string): Promise<OperatorModule> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`There is no module "${path}". Check its path.`);
  }
  if (path.endsWith('ts')) register('./typescript-hooks.js', import.meta.resolve('@hccl/ops'));
  const exported = (await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`The module "${path}" does not load: ${reason}`, { cause });
  })) as object;

  // `export default defineOperator(…)` is one level down, and one more where it became CommonJS.
  const infos = valuesOf(exported, 3).flatMap((value) => operatorInfo(value) ?? []);
  const [operators, algorithms] = [[...new Set(infos)], registeredAlgorithms()];
  if (operators.length + algorithms.length > 0) return { operators, algorithms };
  throw new Error(
    `The module "${path}" has no operator and no algorithm. ` +
      'Export what defineOperator gives, or call registerAlgorithm.',
  );
}

function valuesOf(value: unknown, depth: number): unknown[] {
  if (typeof value !== 'object' || value === null) return [value];
  if (depth === 0 || Symbol.iterator in value) return [];
  return Object.values(value).flatMap((each) => valuesOf(each, depth - 1));
}
