import type { TypedArray } from '@hcomm/plugin-api';
import type { Collective } from '../call.js';
import {
  allocatorOf,
  blockCount,
  countOf,
  isBlockOf,
  NO_ELEMENTS,
  resultArray,
  typeOf,
} from './arrays.js';
import { type Arrays, arraysOf, isArrays, startBucketed } from './buckets.js';
import { addChecked, nextSlot } from './checked-calls.js';
import { type Entry, outcomeOf } from './invoke.js';
import {
  checkOp,
  type OpOption,
  optionNames,
  type OutOptions,
  type RootOption,
  type WireOption,
} from './options.js';

type Options = OutOptions<TypedArray | Arrays> & OpOption & RootOption & WireOption;

/** How a collective whose blocks are all of one size uses its arrays. */
interface EvenOperator {
  readonly name: Collective;
  /** It takes these besides `dtype` and the common ones. */
  readonly options: readonly ('op' | 'root' | 'out' | 'wire')[];
  /** `data` holds a block for each rank. A length that does not divide is referred to this V form. */
  readonly splits?: Collective;
  /** The result holds a block from each rank. */
  readonly gathers?: boolean;
  /** Only the root gets a result. */
  readonly toRoot?: boolean;
  /** `data` may be a list or record of arrays. */
  readonly takesLists?: boolean;
}

/** An operator that neither splits nor gathers works in place, unless it is given `out`. */
export function evenEntry(operator: EvenOperator): Entry<TypedArray | Arrays, Options> {
  const { name, splits, gathers = false, toRoot = false, takesLists = false } = operator;
  const has = (option: 'op' | 'root' | 'out'): boolean => operator.options.includes(option);
  const [reduces, rooted, hasOut] = [has('op'), has('root'), has('out')];
  const dataIsLarger = splits !== undefined && !gathers;
  const sameLength = (splits !== undefined) === gathers;
  return {
    name,
    slot: nextSlot(),
    options: optionNames(...operator.options, 'dtype'),
    arrays: arraysOf,
    start(context, operand, options) {
      const { rank, size, plans } = context;
      const root = rooted ? context.checkRoot(name, options) : undefined;
      if (takesLists && isArrays(operand)) {
        return startBucketed(context, operand, options as OutOptions<Arrays>, root);
      }
      const data = operand as TypedArray;
      const dtype = typeOf(name, 'data', data, options.dtype);
      const op = reduces ? checkOp(name, options, dtype) : undefined;
      const length = countOf(data, dtype);
      const count = splits === undefined ? length : blockCount(name, length, size, splits);

      const receives = !toRoot || root === rank;
      const given = hasOut ? (options.out as TypedArray | undefined) : undefined;
      let out = data;
      if (gathers && !receives) out = NO_ELEMENTS;
      else if (given !== undefined || gathers || dataIsLarger) {
        out = resultArray(name, given, data, dtype, gathers ? count * size : count);
      }
      // In place, the smaller array is this rank's block of the larger, and only that is launched.
      const larger = dataIsLarger ? data : out;
      const at = sameLength ? 0 : count * rank;
      const inPlace = isBlockOf(name, dataIsLarger ? out : data, larger, dtype, at) && receives;
      const input = inPlace ? larger : data;
      const output = inPlace ? larger : receives ? out : NO_ELEMENTS;

      const { algo, wire } = options;
      const plan =
        (wire === undefined && plans.find(count, name, dtype, op, root, inPlace, algo)) ||
        plans.prepare({ operator: name, dtype, count, op, root, inPlace, algo, wire });
      const pending = context.runner.collective(plan, input, output, options);
      if (!inPlace || out === data) {
        const allocate = allocatorOf(dtype, gathers ? size : 1, splits ? size : 1);
        addChecked(context.checked, this, plan, data, output, options, allocate);
      }
      return outcomeOf(pending, receives ? out : undefined);
    },
  };
}
