// A copy moves whole words, so it would overwrite the neighbours of an array of narrow elements.
// Such words are gathered on the device, merged with their new bytes by a kernel, and put back.
import { USAGE, WORD_BYTES, wordAbove, wordBelow } from './flags.js';
import type { Piece } from './packing.js';

const WORKGROUP = 64;

const KERNEL = `
  struct Change { mask: u32, value: u32 }
  @group(0) @binding(0) var<storage, read_write> words: array<u32>;
  @group(0) @binding(1) var<storage> changes: array<Change>;

  @compute @workgroup_size(${WORKGROUP})
  fn main(@builtin(global_invocation_id) id: vec3u) {
    if (id.x < arrayLength(&words)) {
      words[id.x] = (words[id.x] & ~changes[id.x].mask) | changes[id.x].value;
    }
  }`;

interface Change {
  readonly buffer: GPUBuffer;
  readonly word: number;
  mask: number;
  value: number;
}

/** Two pieces that share a word make one change. */
function changesOf(pieces: readonly Piece[]): Change[] {
  const byBuffer = new Map<GPUBuffer, Map<number, Change>>();
  for (const { buffer, byteOffset: start, host } of pieces) {
    const end = start + host.length;
    const set = (byte: number): void => {
      const word = wordBelow(byte);
      const changes = byBuffer.get(buffer) ?? new Map<number, Change>();
      const change = changes.get(word) ?? { buffer, word, mask: 0, value: 0 };
      byBuffer.set(buffer, changes.set(word, change));
      change.mask |= 0xff << (8 * (byte - word));
      change.value |= host[byte - start] << (8 * (byte - word));
    };
    for (let byte = start; byte < Math.min(end, wordAbove(start)); byte++) set(byte);
    for (let byte = Math.max(start, wordBelow(end)); byte < end; byte++) set(byte);
  }
  return [...byBuffer.values()].flatMap((changes) => [...changes.values()]);
}

export class PartialWords {
  #pipeline: GPUComputePipeline | undefined;

  constructor(private readonly device: GPUDevice) {}

  /** Encodes the writes. Gives the buffers to destroy once they are submitted. */
  write(encoder: GPUCommandEncoder, pieces: readonly Piece[]): GPUBuffer[] {
    const { device } = this;
    const changes = changesOf(pieces);
    if (changes.length === 0) return [];
    const usage = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST;
    const buffers = [1, 2].map((n) =>
      device.createBuffer({ size: n * changes.length * WORD_BYTES, usage }),
    );
    const [words, table] = buffers;
    device.queue.writeBuffer(
      table,
      0,
      Uint32Array.from(changes.flatMap(({ mask, value }) => [mask, value])),
    );
    const pipeline = (this.#pipeline ??= device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: KERNEL }), entryPoint: 'main' },
    }));
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));

    for (const [i, { buffer, word }] of changes.entries()) {
      encoder.copyBufferToBuffer(buffer, word, words, i * WORD_BYTES, WORD_BYTES);
    }
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    );
    pass.dispatchWorkgroups(Math.ceil(changes.length / WORKGROUP));
    pass.end();
    for (const [i, { buffer, word }] of changes.entries()) {
      encoder.copyBufferToBuffer(words, i * WORD_BYTES, buffer, word, WORD_BYTES);
    }
    return buffers;
  }
}
