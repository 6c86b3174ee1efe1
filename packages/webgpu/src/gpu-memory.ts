import type { DataType, Device, DeviceArray, DeviceCopy } from '@hccl/ops';
import { ELEMENT_BYTES, HcclError } from '@hcomm/plugin-api';
import { MAP_MODE, USAGE, WORD_BYTES, wordAbove, wordBelow } from './flags.js';
import { type Load, pack } from './packing.js';
import { PartialWords } from './partial-words.js';
import { StagingPool } from './staging-pool.js';

const ERROR_FILTERS = ['validation', 'out-of-memory'] as const;

/** The memory of one `GPUDevice`. */
class GpuMemory implements Device<GPUBuffer> {
  readonly #readPool: StagingPool;
  readonly #writePool: StagingPool;
  readonly #partialWords: PartialWords;
  #lost: GPUDeviceLostInfo | undefined;

  constructor(private readonly device: GPUDevice) {
    this.#readPool = new StagingPool(device, 'read');
    this.#writePool = new StagingPool(device, 'write');
    this.#partialWords = new PartialWords(device);
    void device.lost.then((info) => (this.#lost = info));
  }

  arrayOf(
    buffer: GPUBuffer,
    dtype: DataType,
    offset: number,
    length: number,
  ): DeviceArray<GPUBuffer> {
    const array = { location: this, buffer, dtype, offset, length };
    return Object.freeze({ [Symbol.toStringTag]: 'DeviceArray', ...array } as const);
  }

  allocate(dtype: DataType, length: number): DeviceArray<GPUBuffer> {
    const size = wordAbove(length * ELEMENT_BYTES[dtype]);
    const { maxBufferSize } = this.device.limits;
    if (size > maxBufferSize) {
      const message = `A result of ${size} bytes exceeds the device's maxBufferSize of ${maxBufferSize}. Ask requestDevice for more.`;
      throw new HcclError('HCCL_E_MEMORY', message);
    }
    const usage = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST;
    return this.arrayOf(this.device.createBuffer({ size, usage }), dtype, 0, length);
  }

  problemWith(
    { buffer, dtype, offset, length }: DeviceArray<GPUBuffer>,
    access: 'read' | 'write',
  ): string | undefined {
    if (this.#lost) return `is on a device that was lost: ${this.#lost.message}`;
    if (buffer.mapState !== 'unmapped') return 'is mapped. Unmap it first.';
    const [start, end] = [offset, offset + length].map((index) => index * ELEMENT_BYTES[dtype]);
    if (wordAbove(end) > buffer.size) {
      return `ends in a word that is cut short. Make the buffer's size a multiple of ${WORD_BYTES}.`;
    }
    const lacks = (flag: keyof typeof USAGE, why: string): string | undefined =>
      buffer.usage & USAGE[flag] ? undefined : `${why}, so its buffer needs the usage ${flag}.`;
    if (access === 'read') return lacks('COPY_SRC', 'is read');
    const sharesWords = start % WORD_BYTES !== 0 || end % WORD_BYTES !== 0;
    return (
      lacks('COPY_DST', 'is written') ??
      (sharesWords ? lacks('COPY_SRC', 'shares a word with its neighbours') : undefined)
    );
  }

  read(copies: readonly DeviceCopy<GPUBuffer>[]): Promise<void> {
    return this.#move(this.#readPool, copies, async (staging, { pieces, bytes }) => {
      const submitted = this.#submit((encoder) => {
        for (const { buffer, byteOffset, host, at } of pieces) {
          const size = wordAbove(at + host.length) - wordBelow(at);
          encoder.copyBufferToBuffer(buffer, wordBelow(byteOffset), staging, wordBelow(at), size);
        }
      });
      await Promise.all([submitted, staging.mapAsync(MAP_MODE.read, 0, bytes)]);
      const mapped = new Uint8Array(staging.getMappedRange(0, bytes));
      for (const { host, at } of pieces) host.set(mapped.subarray(at, at + host.length));
      staging.unmap();
    });
  }

  write(copies: readonly DeviceCopy<GPUBuffer>[]): Promise<void> {
    return this.#move(this.#writePool, copies, async (staging, { pieces, bytes }) => {
      const mapped = new Uint8Array(staging.getMappedRange(0, bytes));
      for (const { host, at } of pieces) mapped.set(host, at);
      staging.unmap();
      let temporaries: GPUBuffer[] = [];
      const submitted = this.#submit((encoder) => {
        for (const { buffer, byteOffset, host, at } of pieces) {
          const size = wordBelow(at + host.length) - wordAbove(at);
          if (size > 0)
            encoder.copyBufferToBuffer(staging, wordAbove(at), buffer, wordAbove(byteOffset), size);
        }
        temporaries = this.#partialWords.write(encoder, pieces);
      });
      for (const buffer of temporaries) buffer.destroy();
      // It maps once the copies have ended, and fails if the device was lost before.
      await Promise.all([submitted, staging.mapAsync(MAP_MODE.write)]);
    });
  }

  async #move(
    pool: StagingPool,
    copies: readonly DeviceCopy<GPUBuffer>[],
    work: (staging: GPUBuffer, load: Load) => Promise<void>,
  ): Promise<void> {
    const loads = pack(copies).map((load) => pool.use((staging) => work(staging, load)));
    const failure = (await Promise.allSettled(loads)).find(({ status }) => status === 'rejected');
    const cause = (failure as PromiseRejectedResult | undefined)?.reason as Error | undefined;
    if (this.#lost) {
      throw new HcclError('HCCL_E_UNAVAIL', `The WebGPU device was lost: ${this.#lost.message}`, {
        cause,
      });
    }
    if (!cause) return;
    const message = `WebGPU could not copy a buffer, which may be destroyed or another device's: ${cause.message}`;
    throw new HcclError('HCCL_E_PARA', message, { cause });
  }

  /** WebGPU skips commands that are invalid, and says so only to an error scope. */
  async #submit(encode: (encoder: GPUCommandEncoder) => void): Promise<void> {
    const { device } = this;
    let errors: Promise<GPUError | null>[];
    for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
    try {
      const encoder = device.createCommandEncoder();
      encode(encoder);
      device.queue.submit([encoder.finish()]);
    } finally {
      errors = ERROR_FILTERS.map(() => device.popErrorScope());
    }
    const error = (await Promise.all(errors)).find(Boolean);
    if (error) throw new Error(error.message.split('\n')[0]);
  }
}

const memories = new WeakMap<GPUDevice, GpuMemory>();

export function memoryOf(device: GPUDevice): GpuMemory {
  if (!memories.has(device)) memories.set(device, new GpuMemory(device));
  return memories.get(device)!;
}
