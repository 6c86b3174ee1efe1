import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import { expected } from '@hcomm/plugin-api/internal';
import { mapTree } from '../common/tree.js';

/** A tensor, or tensors in lists and records, nested at will. */
export type Tree<Tensor> =
  Tensor | readonly Tree<Tensor>[] | { readonly [key: string]: Tree<Tensor> };

/** Memory that a call may overwrite, and that then becomes a tensor. One method is called, once. */
export interface Staged<Tensor> {
  /** What the call works on. */
  readonly operand: TypedArray | DeviceArray;
  /** Makes the result. */
  toTensor(): Tensor;
  /** Gives the memory back, when it holds no result. */
  release(): void;
}

/** What the operators need to know of a framework. */
export interface Framework<Tensor> {
  /** What errors call a tensor, such as `'a tf.Tensor'`. */
  readonly noun: string;
  /** Tells tensors from other values. */
  isTensor(value: unknown): value is Tensor;
  /** A tensor's dimensions. */
  shapeOf(tensor: Tensor): readonly number[];
  /** A copy of a tensor's elements. It throws for a type that cannot travel. */
  copy(tensor: Tensor): Staged<Tensor>;
  /** Room for a tensor of `shape`, with the type and location of `like`. */
  blank(like: Tensor, shape: readonly number[]): Staged<Tensor>;
  /** For a framework whose functions take ownership: gets each call's data, even if refused. */
  consume?(data: unknown): void;
}

/** A list, or a plain object of any realm. */
function isBranch(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const prototype = Reflect.getPrototypeOf(node);
  return Array.isArray(node) || !prototype || !Reflect.getPrototypeOf(prototype);
}

/**
 * The same lists and records, with `visit`'s results for tensors. Any other leaf is refused in the
 * name of `call`. The order of visits does not depend on the order in which a record was filled.
 */
export function mapTensors<Tensor, Result>(
  framework: Pick<Framework<Tensor>, 'noun' | 'isTensor'>,
  call: string,
  tree: Tree<Tensor>,
  visit: (tensor: Tensor, path: string) => Result,
): Tree<Result> {
  return mapTree(tree, { name: `${call}: data`, isBranch }, (leaf, path) =>
    framework.isTensor(leaf)
      ? visit(leaf, path)
      : expected(call, `data${path}`, leaf, `${framework.noun}, or a list or record of them`),
  ) as Tree<Result>;
}
