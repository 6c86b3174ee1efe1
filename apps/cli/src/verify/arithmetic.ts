import { DATA_TYPES, type DataType, REDUCE_OPS, type ReduceOp } from '@hcomm/plugin-api';
import { canReduce, isBitwise } from '@hcomm/plugin-api/internal';
import { chooseType } from '../choose-type.js';
import { choose } from '../choose.js';
import type { Plannable } from '../operators/plannable.js';

/** A call's type, and its op if it reduces. */
export interface Arithmetic {
  readonly dtype: DataType;
  readonly op?: ReduceOp;
}

/** What `--dtype` and `--op` ask for. */
export function readArithmetic({
  dtype,
  op,
}: {
  dtype?: string;
  op?: string;
}): Partial<Arithmetic> {
  return {
    dtype: dtype === undefined ? undefined : chooseType(dtype),
    op: op === undefined ? undefined : choose('op', op, REDUCE_OPS),
  };
}

/** All that calls of an operator can have, as far as `only` allows. */
export function arithmeticsOf(
  { name, planner, ops }: Plannable,
  only: Partial<Arithmetic> = {},
): Arithmetic[] {
  const types = name === 'barrier' && !planner ? [only.dtype ?? 'fp32'] : DATA_TYPES;
  const all: Arithmetic[] =
    ops.length === 0
      ? types.map((dtype) => ({ dtype }))
      : ops.flatMap((op) =>
          DATA_TYPES.filter((dtype) => canReduce(dtype, op)).map((dtype) => ({ dtype, op })),
        );
  return all.filter(({ dtype, op }) => dtype === (only.dtype ?? dtype) && op === (only.op ?? op));
}

/** `wanted` if it is among `allowed`, and otherwise one that is like it. */
export function nearest(wanted: Arithmetic, allowed: readonly Arithmetic[]): Arithmetic {
  const ofType = allowed.filter(({ dtype }) => dtype === wanted.dtype);
  const choices = ofType.length > 0 ? ofType : allowed;
  return choices.find(({ op }) => op === wanted.op) ?? choices[0];
}

/** The error for flags that none of the operators can meet. */
export function noArithmetic(
  operators: readonly Plannable[],
  { dtype, op }: Partial<Arithmetic>,
): Error {
  const subject =
    operators.length === 1 ? `${operators[0].name} does not take` : 'No operator takes';
  const flags = [dtype && `--dtype ${dtype}`, op && `--op ${op}`].filter(Boolean).join(' with ');
  const ops = [...new Set(operators.flatMap((operator) => operator.ops))];
  const remedy =
    ops.length === 0
      ? 'Leave out --op: nothing is reduced'
      : op && !ops.includes(op)
        ? `Choose one of ${ops.join(', ')}`
        : `Choose ${op === 'avg' ? 'a float type' : isBitwise(op) ? 'an integer type' : 'a type that can be reduced'}`;
  return new Error(`${subject} ${flags}. ${remedy}.`);
}
