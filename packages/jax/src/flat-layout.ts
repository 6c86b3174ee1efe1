import { HcclError } from '@hccl/ops';
import { mapTensors, type Tree } from '@hccl/ops/framework';
import { type Array as JaxArray, jit, numpy as np } from '@jax-js/jax';
import { ARRAYS } from './arrays.js';

/** How a pytree of float32 arrays lies in one vector, padded with zeros to a multiple of `blocks`. */
export class FlatLayout<Params extends Tree<JaxArray>> {
  readonly length: number;
  /** The pytree, with each array's index for a leaf. */
  readonly #skeleton: Tree<number>;
  readonly #shapes: number[][] = [];
  readonly #descriptions: string[] = [];
  readonly #join;
  readonly #split;

  /** It only looks at `model`. */
  constructor(call: string, model: Params, blocks: number) {
    let size = 0;
    const starts: number[] = [];
    this.#skeleton = mapTensors(ARRAYS, call, model, (array, path) => {
      if (array.dtype !== np.float32)
        refuse(`${call}: params${path} is ${array.dtype}, not float32.`);
      this.#descriptions.push(describe(array, path));
      this.#shapes.push(array.shape);
      size += array.size;
      return starts.push(size - array.size) - 1;
    });
    if (size === 0) refuse(`${call}: params holds no elements.`);
    this.length = Math.ceil(size / blocks) * blocks;
    const padding = this.length - size;
    this.#join = jit((leaves: JaxArray[]) => {
      const flat = np.concatenate(leaves.map((leaf) => leaf.ravel()));
      return padding === 0 ? flat : np.pad(flat, [[0, padding]]);
    });
    this.#split = jit((flat: JaxArray) => {
      const leaves = this.#shapes.map((shape, i) =>
        flat.ref.slice([starts[i], starts[i + 1] ?? size]).reshape(shape),
      );
      flat.dispose();
      return leaves;
    });
  }

  /** Takes ownership of `tree`, unless it refuses it. */
  flatten(call: string, tree: Params): JaxArray {
    const leaves: JaxArray[] = [];
    const found: string[] = [];
    mapTensors(ARRAYS, call, tree, (array, path) => {
      leaves.push(array);
      found.push(describe(array, path));
    });
    const [own, expected] = [found, this.#descriptions].map((all) => [...all, 'nothing more']);
    const at = own.findIndex((each, i) => each !== expected[i]);
    if (at >= 0)
      refuse(`${call}: it was given ${own[at]}, but the parameters have ${expected[at]}.`);
    return this.#join(leaves);
  }

  /** Takes ownership of `flat`. */
  unflatten(flat: JaxArray): Params {
    const leaves = this.#split(flat);
    return mapTensors(INDEXES, 'unflatten', this.#skeleton, (index) => leaves[index]) as Params;
  }

  dispose(): void {
    this.#join.dispose();
    this.#split.dispose();
  }
}

const INDEXES = { noun: 'an index', isTensor: (value: unknown) => typeof value === 'number' };

const describe = ({ dtype, shape }: JaxArray, path: string): string =>
  `${dtype} (${shape.join(', ')}) at ${path || 'the root'}`;

export function refuse(message: string): never {
  throw new HcclError('HCCL_E_PARA', message);
}
