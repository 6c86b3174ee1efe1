import {
  type DataType,
  INPUT,
  type Pending,
  recv,
  ScheduleBuilder,
  send,
  signatureOf,
  slice,
  type TypedArray,
} from '@hcomm/plugin-api';
import { refuse } from '../../common/refusal.js';
import type { Context } from './context.js';
import { launchOptionsOf } from './launch-options.js';
import type { CallOptions } from './options.js';
import { Prepared } from './plan-cache.js';

const TASKS = { send, recv };

export function prepareTransfer(
  context: Context,
  operator: 'send' | 'recv',
  peer: number,
  dtype: DataType,
  count: number,
  algo: string | undefined,
): Prepared {
  if (algo !== undefined && algo.toUpperCase() !== 'NA') {
    refuse(`${operator}: a transfer goes straight to its peer, so algo can only be "NA".`);
  }
  if (context.blocking) context.launcher.checkBlocking(peer);
  const cached = context.plans.find(count, operator, dtype, undefined, peer, false, undefined);
  if (cached) return cached;
  const task = TASKS[operator](peer, slice(INPUT, 0, count));
  const program = new ScheduleBuilder({ dtype }).step(task).build();
  const executable = context.launcher.loadTransfer(program);
  const shape = { operator, dtype, op: undefined, root: peer, inPlace: false, algo: undefined };
  return context.plans.add(
    count,
    new Prepared(shape, program, executable, signatureOf({ dtype, count })),
  );
}

export function startTransfer(
  { launcher }: Context,
  prepared: Prepared,
  data: TypedArray,
  options: CallOptions,
  blocking: boolean,
): Pending | undefined {
  return launcher.transfer(
    prepared.signature(options.label),
    prepared.executable,
    data,
    launchOptionsOf(options),
    blocking,
  );
}
