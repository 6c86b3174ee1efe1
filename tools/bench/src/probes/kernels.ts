// Prints the seconds that each native kernel takes to reduce one array into another.
import { createEngine } from '@hcomm/base-comm/internal';
import {
  DATA_TYPES,
  type DataType,
  ELEMENT_BYTES,
  fold,
  INPUT,
  isReducible,
  OUTPUT,
  REDUCE_OPS,
  type ReduceOp,
  ScheduleBuilder,
  slice,
} from '@hcomm/plugin-api';
import { canReduce } from '@hcomm/plugin-api/internal';

const [bytes, rounds] = process.argv.slice(2).map(Number);
const engine = createEngine({ executor: 'native' });
const thread = engine.createThread();
const [input, output] = [new Uint16Array(bytes / 2), new Uint16Array(bytes / 2)];
const BUDGET = { stalledMicros: 1e6, totalMicros: 1e6 };

/** Any run of these is a normal number in every float type. */
function refill(array: Uint16Array, seed: number): void {
  for (let i = 0; i < 251; i++) array[i] = 0x3c00 + ((i * 37 + seed) % 0x400);
  for (let filled = 251; filled < array.length; filled *= 2) array.copyWithin(filled, 0, filled);
}

function time(dtype: DataType, op: ReduceOp): number {
  const [source, target] = [INPUT, OUTPUT].map((at) => slice(at, 0, bytes / ELEMENT_BYTES[dtype]));
  const program = new ScheduleBuilder({ dtype, op: op === 'avg' ? 'sum' : op })
    .step(fold(target, [target, source], op === 'avg' ? 3 : 1))
    .build();
  const loaded = thread.load(program, () => {
    throw new Error('A local program has no peers.');
  });
  refill(output, 500);
  const start = performance.now();
  const launch = loaded.launch(0, 0, input, output, BUDGET);
  while (launch && !launch.settled) engine.wait(100);
  const seconds = (performance.now() - start) / 1000;
  if (launch?.fault) throw new Error(`${dtype} ${op} failed: ${launch.fault.kind}.`);
  loaded.unload();
  return seconds;
}

refill(input, 0);
const samples: Record<string, { kernel: number[]; 'fp32 sum': number[] }> = {};
for (let round = 0; round < rounds; round++) {
  for (const dtype of DATA_TYPES.filter(isReducible)) {
    for (const op of REDUCE_OPS.filter((each) => canReduce(dtype, each))) {
      const row = (samples[`${dtype} ${op}`] ??= { kernel: [], 'fp32 sum': [] });
      row.kernel.push(time(dtype, op));
      row['fp32 sum'].push(time('fp32', 'sum'));
    }
  }
}
console.log(JSON.stringify(samples));
engine.close();
