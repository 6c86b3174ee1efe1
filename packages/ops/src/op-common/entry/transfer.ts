import {
  type DataType,
  INPUT,
  recv,
  ScheduleBuilder,
  send,
  signatureOf,
  slice,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { countOf, typeOf } from './arrays.js';
import type { Context } from './context.js';
import { type Entry, outcomeOf } from './invoke.js';
import { type DataOptions, optionNames } from './options.js';
import { CachedPlan } from './plan-cache.js';

type Direction = 'send' | 'recv';

export function prepareTransfer(
  context: Context,
  operator: Direction,
  peer: number,
  dtype: DataType,
  count: number,
  algo: string | undefined,
): CachedPlan {
  if (algo !== undefined && algo.toUpperCase() !== 'NA') {
    refuse(`${operator}: a transfer goes straight to its peer, so algo can only be "NA".`);
  }
  context.checkBlocking(peer);
  const { plans, launcher } = context;
  const cached = plans.find(count, operator, dtype, undefined, peer);
  if (cached) return cached;
  const task = { send, recv }[operator](peer, slice(INPUT, 0, count));
  const program = new ScheduleBuilder({ dtype }).step(task).build();
  const load = launcher.loadTransfer.bind(launcher);
  const shape = { operator, dtype, root: peer };
  return plans.add(count, new CachedPlan(shape, program, signatureOf({ dtype, count }), load));
}

/** The entry of `send` or `recv`, whose peer is the option `key`. */
export function transferEntry(
  name: Direction,
  key: 'to' | 'from',
): Entry<TypedArray, DataOptions & { readonly to?: number; readonly from?: number }> {
  return {
    name,
    options: optionNames(key, 'dtype'),
    transfer: true,
    start(context, data, options) {
      const peer = context.checkRank(name, key, key === 'to' ? options.to : options.from);
      const dtype = typeOf(name, 'data', data, options.dtype);
      const plan = prepareTransfer(context, name, peer, dtype, countOf(data, dtype), options.algo);
      const pending = context.runner.transfer(plan, data, options, true);
      return outcomeOf(pending, name === 'recv' ? data : undefined);
    },
  };
}
