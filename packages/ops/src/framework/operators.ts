import { HcclError } from '@hcomm/plugin-api';
import { checkKeys, checkText, hashText, refuse, typedArrayName } from '@hcomm/plugin-api/internal';
import { allGather } from '../all-gather/all-gather.js';
import { allReduce } from '../all-reduce/all-reduce.js';
import { allToAll } from '../all-to-all-v/all-to-all.js';
import { broadcast } from '../broadcast/broadcast.js';
import type { Communicator } from '../communicator/communicator.js';
import { gather } from '../gather/gather.js';
import { contextOf } from '../op-common/entry/context.js';
import {
  type CallOptions,
  type OpOption,
  optionNames,
  type RootOption,
  type WireOption,
} from '../op-common/entry/options.js';
import { recv } from '../recv/recv.js';
import { reduceScatter } from '../reduce-scatter/reduce-scatter.js';
import { reduce } from '../reduce/reduce.js';
import { scatter } from '../scatter/scatter.js';
import { send } from '../send/send.js';
import { type Framework, mapTensors, type Staged, type Tree } from './framework.js';

/** Resolves to new tensors, in the lists and records of `data`. */
export type TensorOperator<Tensor, Options = unknown, Otherwise = never> = <T extends Tree<Tensor>>(
  comm: Communicator,
  data: T,
  options?: CallOptions & Options,
) => Promise<T | Otherwise>;

/** Those that join or cut tensors do so along the first axis. */
export interface TensorOperators<Tensor> {
  /** Reduces over all ranks. */
  readonly allReduce: TensorOperator<Tensor, OpOption & WireOption>;
  /** Reduces to the root. The others get `undefined`. */
  readonly reduce: TensorOperator<Tensor, OpOption & RootOption & WireOption, undefined>;
  /** Gives the root's tensors. */
  readonly broadcast: TensorOperator<Tensor, RootOption>;
  /** Joins all ranks' tensors. */
  readonly allGather: TensorOperator<Tensor, WireOption>;
  /** Joins them on the root. The others get `undefined`. */
  readonly gather: TensorOperator<Tensor, RootOption, undefined>;
  /** Reduces, and gives rank `i` block `i`. */
  readonly reduceScatter: TensorOperator<Tensor, OpOption & WireOption>;
  /** Gives rank `i` the root's block `i`. */
  readonly scatter: TensorOperator<Tensor, RootOption>;
  /** Sends block `j` to rank `j`. */
  readonly allToAll: TensorOperator<Tensor>;
  /** Sends tensors to one rank. */
  readonly send: (
    comm: Communicator,
    data: Tree<Tensor>,
    options: CallOptions & { readonly to: number },
  ) => Promise<void>;
  /** Receives tensors with the shapes and types of `like`. */
  readonly recv: <T extends Tree<Tensor>>(
    comm: Communicator,
    like: T,
    options: CallOptions & { readonly from: number },
  ) => Promise<T>;
}

/** How an operator on arrays is called for tensors. */
interface Form {
  readonly call: (comm: Communicator, data: never, options: never) => Promise<unknown>;
  readonly options?: readonly string[];
  /** One call takes all tensors. */
  readonly takesLists?: boolean;
  /** The first axis is cut into a block per rank. */
  readonly splits?: boolean;
  /** The result has a block from each rank. */
  readonly gathers?: boolean;
  readonly transfer?: boolean;
}

const FORMS: Record<keyof TensorOperators<unknown>, Form> = {
  allReduce: { call: allReduce, options: ['op', 'wire'], takesLists: true },
  reduce: { call: reduce, options: ['op', 'root', 'wire'] },
  broadcast: { call: broadcast, options: ['root'], takesLists: true },
  allGather: { call: allGather, options: ['wire'], gathers: true },
  gather: { call: gather, options: ['root'], gathers: true },
  reduceScatter: { call: reduceScatter, options: ['op', 'wire'], splits: true },
  scatter: { call: scatter, options: ['root'], splits: true },
  allToAll: { call: allToAll, splits: true, gathers: true },
  send: { call: send, options: ['to'], transfer: true },
  recv: { call: recv, options: ['from'], transfer: true },
};

/** A longer description of a call's tensors is compared by its hash. */
const LONGEST_LABEL = 120;

/** The operators for one framework. Each takes its place in the order of calls when it is made. */
export function tensorOperators<Tensor>(framework: Framework<Tensor>): TensorOperators<Tensor> {
  const operators = Object.entries(FORMS).map(([name, form]) => [
    name,
    operatorOf(framework, name, form),
  ]);
  return Object.fromEntries(operators) as TensorOperators<Tensor>;
}

interface Item<Tensor> {
  readonly data: Staged<Tensor>;
  readonly out?: Staged<Tensor>;
  /** Its place and shape, which all ranks must agree on. */
  readonly description: string;
}

function operatorOf<Tensor>(framework: Framework<Tensor>, name: string, form: Form): unknown {
  const known = optionNames(...(form.options ?? []));

  function stage(
    comm: Communicator,
    data: Tree<Tensor>,
    held: Set<Staged<Tensor>>,
  ): Item<Tensor>[] {
    const hold = (staged: Staged<Tensor>): Staged<Tensor> => (held.add(staged), staged);
    const items: Item<Tensor>[] = [];
    mapTensors(framework, name, data, (tensor, path) => {
      const shape = framework.shapeOf(tensor);
      const outShape = resultShape(`${name}: data${path}`, form, shape, comm.size);
      items.push({
        data: hold(framework.copy(tensor)),
        out: outShape && hold(framework.blank(tensor, outShape)),
        description: `${path}(${shape.join('×')})`,
      });
    });
    if (items.length === 0 && !form.takesLists) refuse(`${name}: data holds no tensor.`);
    return items;
  }

  function start(
    comm: Communicator,
    items: Item<Tensor>[],
    options: CallOptions & WireOption,
  ): Promise<unknown>[] {
    const shapes = items.map(({ description }) => description).join(' ');
    const own = shapes.length > LONGEST_LABEL ? `paths and shapes #${hashText(shapes)}` : shapes;
    const label = options.label === undefined ? own : `${options.label} ${own}`;
    const call = (data: unknown, more?: object): Promise<unknown> =>
      form.call(comm, data as never, { ...options, label, ...more } as never);
    if (form.takesLists) return [call(items.map(({ data }) => data.operand))];
    // As in a mixed list, `wire` is about the tensors of fp32.
    const isMixed = options.wire !== undefined && items.some(({ data }) => isFp32(data));
    return items.map(({ data, out }) =>
      call(data.operand, {
        ...(out && { out: out.operand }),
        ...(isMixed && !isFp32(data) && { wire: undefined }),
      }),
    );
  }

  return async (comm: Communicator, data: Tree<Tensor>, options: CallOptions = {}) => {
    const held = new Set<Staged<Tensor>>();
    try {
      let items: Item<Tensor>[];
      let tree: Tree<Tensor>;
      try {
        contextOf(name, comm);
        checkKeys(name, options, known);
        checkText(name, 'label', options.label);
        items = stage(comm, data, held);
        tree = mapTensors(framework, name, data, (tensor) => tensor);
      } catch (cause) {
        const { message } = cause as Error;
        // It still takes its number, or this rank's next call would pair with the others' present one.
        if (!form.transfer) contextOf(name, comm).runner.refuse(message);
        if (cause instanceof HcclError) throw cause;
        throw new HcclError('HCCL_E_PARA', `${name}: ${message}`, { cause });
      } finally {
        framework.consume?.(data);
      }
      // No memory may be released while any call still has it.
      const calls = start(comm, items, options);
      await Promise.allSettled(calls);
      const [first] = await Promise.all(calls);
      if (first === undefined) return undefined;
      let next = 0;
      return mapTensors(framework, name, tree, () => {
        const { data: inPlace, out = inPlace } = items[next++];
        held.delete(out);
        return out.toTensor();
      });
    } finally {
      for (const staged of held) staged.release();
    }
  };
}

const isFp32 = ({ operand }: Staged<unknown>): boolean =>
  'dtype' in operand ? operand.dtype === 'fp32' : typedArrayName(operand) === 'Float32Array';

/** Nothing if the operator works in place. A scalar is gathered as one row. */
function resultShape(
  what: string,
  { splits, gathers }: Form,
  [rows = 1, ...rest]: readonly number[],
  size: number,
): number[] | undefined {
  if (splits && rows % size !== 0) {
    refuse(`${what} has ${rows} rows, which do not divide among ${size} ranks. Pad it.`);
  }
  if (!splits && !gathers) return undefined;
  return [(splits ? rows / size : rows) * (gathers ? size : 1), ...rest];
}
