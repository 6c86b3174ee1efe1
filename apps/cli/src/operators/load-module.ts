import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Collective, CollectiveKernel } from '@hccl/ops';
import { registeredAlgorithms } from '@hccl/ops/custom';
import { type OperatorInfo, operatorInfo } from '@hccl/ops/plan';
import { runtime } from '@hcomm/plugin-api/internal';

/** What a user's module adds. */
export interface OperatorModule {
  /** The custom operators that it exports. */
  readonly operators: readonly OperatorInfo[];
  /** The algorithms that it registers for built-in operators. */
  readonly algorithms: readonly { readonly operator: Collective; readonly name: string }[];
  /** The CCU kernels that it exports. */
  readonly kernels: readonly CollectiveKernel[];
}

/** Whether an argument names a module, rather than an operator or a cluster file. */
export function isModulePath(text: string): boolean {
  return /\.[cm]?[jt]s$/.test(text);
}

/** Runs a module, which may use any copy of `@hccl/ops`. From then on its algorithms can be planned. */
export async function loadModule(path: string, forKernels = false): Promise<OperatorModule> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`There is no module "${path}". Check its path.`);
  }
  if (path.endsWith('ts') && runtime() === 'node') {
    const preload = new URL('./typescript-register.js', import.meta.resolve('@hccl/ops'));
    ((await import(preload.href)) as { enableTypeScript(): void }).enableTypeScript();
  }
  const exported = (await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`The module "${path}" does not load: ${reason}`, { cause });
  })) as object;

  // `export default defineOperator(…)` is one level down, and one more where it became CommonJS.
  const values = [...new Set(valuesOf(exported, 3))];
  const infos = values.flatMap((value) => operatorInfo(value) ?? []);
  const kernels = values.filter(isKernel);
  const [operators, algorithms] = [[...new Set(infos)], registeredAlgorithms()];
  if (operators.length + algorithms.length > 0 || (forKernels && kernels.length > 0)) {
    return { operators, algorithms, kernels };
  }
  throw new Error(
    `The module "${path}" has no operator and no algorithm. ` +
      'Export what defineOperator gives, or call registerAlgorithm.' +
      (forKernels ? ' For a CCU kernel, export { kernel, example }.' : ''),
  );
}

const isKernel = (value: unknown): value is CollectiveKernel =>
  typeof (value as Partial<CollectiveKernel> | null)?.kernel === 'function';

function valuesOf(value: unknown, depth: number): unknown[] {
  if (typeof value !== 'object' || value === null || isKernel(value)) return [value];
  if (depth === 0 || Symbol.iterator in value) return [];
  return Object.values(value).flatMap((each) => valuesOf(each, depth - 1));
}
