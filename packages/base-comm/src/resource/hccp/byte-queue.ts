/** Bytes that come in chunks, and are joined only when they are needed whole. */
export class ByteQueue {
  size = 0;
  #chunks: Buffer[] = [];

  push(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.size += chunk.length;
  }

  /** The first `size` bytes, which it must hold. */
  peek(size: number): Buffer {
    if (!(this.#chunks[0]?.length >= size)) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0].subarray(0, size);
  }

  take(size = this.size): Buffer {
    const bytes = this.peek(size);
    if (this.#chunks[0].length === size) this.#chunks.shift();
    else this.#chunks[0] = this.#chunks[0].subarray(size);
    this.size -= size;
    return bytes;
  }
}
