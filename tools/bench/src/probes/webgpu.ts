// AllReduce of GPU buffers, through `deviceArray` or the plain way: map, reduce, write back.
import { readFileSync, writeFileSync } from 'node:fs';
import { allReduce, init } from '@hccl/ops';
import { useDawn } from '@hccl/rank-tests';
import { deviceArray } from '@hccl/webgpu';
import { timeInTurn } from '../time-in-turn.js';

const [rounds, count, bytes] = process.argv.slice(2).map(Number);
const gpu = await useDawn();
const comm = await init();
const device = await (await gpu.requestAdapter())!.requestDevice();
const { COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;

const valueAt = (i: number): number => (i % 1000) + 1;
const buffers = Array.from({ length: count }, () => {
  const buffer = device.createBuffer({
    size: bytes,
    usage: COPY_SRC | COPY_DST,
    mappedAtCreation: true,
  });
  const values = new Float32Array(buffer.getMappedRange());
  for (let i = 0; i < values.length; i++) values[i] = valueAt(i) + 2 * comm.rank;
  buffer.unmap();
  return buffer;
});
const arrays = buffers.map((buffer) => deviceArray(device, buffer, { dtype: 'fp32' }));
await device.queue.onSubmittedWorkDone();

let staging: GPUBuffer | undefined;
async function withMapped(
  buffer: GPUBuffer,
  use: (values: Float32Array) => unknown,
): Promise<void> {
  staging ??= device.createBuffer({ size: bytes, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, bytes);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  await use(new Float32Array(staging.getMappedRange()));
  staging.unmap();
}

const ways = {
  deviceArray: () => allReduce(comm, arrays, { op: 'avg' }),
  async plain() {
    for (const buffer of buffers) {
      await withMapped(buffer, async (values) => {
        await allReduce(comm, values, { op: 'avg' });
        device.queue.writeBuffer(buffer, 0, values);
      });
    }
    await device.queue.onSubmittedWorkDone();
  },
};

const peakBytes = (): number =>
  1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]);
// A software device's buffers are resident too, so the peak counts the staging on both sides.
await allReduce(comm, new Float32Array(2 ** 20));
writeFileSync('/proc/self/clear_refs', '5');
const before = peakBytes();
await ways.deviceArray();
const stagingBytes = peakBytes() - before;
await withMapped(buffers[count - 1], (values) => {
  if (values.some((value, i) => value !== valueAt(i) + 1)) throw new Error('A wrong result.');
});

console.log(JSON.stringify({ stagingBytes, samples: await timeInTurn(ways, rounds, 2) }));
await comm.destroy();
device.destroy();
