// A call on device arrays is the same call on host arrays that mirror them, so peers cannot tell.
import { type DeviceArray, HcclError, type TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { countOf } from '../entry/arrays.js';
import { Context } from '../entry/context.js';
import { Deferred } from '../entry/deferred.js';
import type { Entry } from '../entry/entry.js';
import type { CallOptions } from '../entry/options.js';
import {
  type DeviceOptions,
  type MirroredCall,
  mirrorCall,
  type Operand,
} from './mirrored-call.js';
import type { Mirror } from './mirrors.js';
import { DeviceRunner } from './runner.js';

/** Only their root reads `data`. */
const FROM_ROOT = ['broadcast', 'scatter', 'scatterV'];
/** Only their root writes `out`. */
const TO_ROOT = ['reduce', 'gather', 'gatherV'];

/** `notOnHost` is what the entry threw, which stands if it takes no device array there. */
export function startOnDevice(
  context: Context,
  entry: Entry<unknown, CallOptions>,
  data: unknown,
  options: DeviceOptions,
  notOnHost: Error,
): Deferred<unknown> {
  const { name } = entry;
  const call = mirrorCall(entry, data, options);
  if (!call) throw notOnHost;
  if (!context.launcher.collectiveInAsyncPhases || !context.launcher.sendWhen) {
    throw new HcclError('HCCL_E_NOT_SUPPORT', `${name}: this hcomm plugin takes no device memory.`);
  }
  const runner = new DeviceRunner(context, call.isList);
  const mirrored = new Context(context.plans, runner, context.ccu);
  const { pending, result } = entry.start(mirrored, call.data, call.options) as Deferred<unknown>;
  const { reads, writes } = accessesOf(entry, call, result(), context.rank);

  if (call.isList || entry.transfer || (writes.length === 0 && !isNew(call, result()))) {
    runner.launch({ reads, writes, finalWrites: () => writes });
    const original = (host: unknown): unknown =>
      host === undefined
        ? host
        : host === call.data
          ? data
          : host === call.options.out
            ? options.out
            : host;
    return new Deferred(pending, () => original(result()));
  }
  // Where ranks exchange their counts, the result exists only at the end.
  let mirror: Mirror | undefined;
  const finalWrites = (): Mirror[] => {
    const host = result() as TypedArray | undefined;
    if (host) mirror ??= { host, array: arrayFor(host, writes[0], data as DeviceArray) };
    return mirror ? [mirror] : [];
  };
  runner.launch({ reads, writes: finalWrites(), finalWrites });
  return new Deferred(pending, () => mirror?.array);
}

/** Whether the result, if there is one, is an array that the operator made. It goes where `data` is. */
const isNew = ({ data, options }: MirroredCall, result: unknown): boolean =>
  options.out === undefined && result !== data;

/** The device array for a result: `target`, the filled start of it, or else a new one. */
function arrayFor(host: TypedArray, target: Mirror | undefined, data: DeviceArray): DeviceArray {
  if (!target) return data.location.allocate(data.dtype, countOf(host, data.dtype));
  const { array } = target;
  return host === target.host ? array : { ...array, length: countOf(host, array.dtype) };
}

/** Refuses an array that does not allow what the call does to it. */
function accessesOf(
  { name, readsOut }: Entry<unknown, CallOptions>,
  { inputs, outputs, data, options }: MirroredCall,
  result: unknown,
  rank: number,
): Record<'reads' | 'writes', Mirror[]> {
  const isRoot = (options.root ?? 0) === rank;
  const isReceived = ({ path }: Operand): boolean =>
    name === 'recv' || (name === 'batchSendRecv' && path.endsWith('["recv"]'));
  const readsData = isRoot || !FROM_ROOT.includes(name);
  const writesData =
    options.out === undefined && result === data && !(name === 'broadcast' && isRoot);
  const out = isRoot || !TO_ROOT.includes(name) ? outputs : [];
  const keepsGaps = readsOut || (options.displs ?? options.recvDispls) !== undefined;
  const checked = (access: 'read' | 'write', operands: readonly Operand[]): Mirror[] =>
    operands.map(({ path, mirror }) => {
      const problem = mirror.array.location.problemWith(mirror.array, access);
      return problem ? refuse(`${name}: ${path} ${problem}`) : mirror;
    });
  return {
    reads: checked('read', [
      ...inputs.filter((each) => readsData && !isReceived(each)),
      ...(keepsGaps ? out : []),
    ]),
    writes: checked('write', [...inputs.filter((each) => writesData || isReceived(each)), ...out]),
  };
}
