import { checkBox, liveHandle } from '../common/arguments.js';
import type { HcclResult } from '../common/constants.js';
import { laterResultOf, resultOf } from '../common/results.js';
import type { aclrtStream, Box } from '../common/types.js';

/** A queue of work. Each piece starts when the one before it has ended. */
export class Stream implements aclrtStream {
  readonly kind = 'aclrtStream';
  destroyed = false;
  /** Resolves when the last piece has ended, however it did. Missing while the stream is idle. */
  tail: Promise<void> | undefined;
  /** The first since the stream was last synchronised. */
  failure: Error | undefined;

  /** `work` must not have started before `tail` resolves. */
  append(work: Promise<unknown>): void {
    const end = (failure?: Error): void => {
      this.failure ??= failure;
      if (this.tail === tail) this.tail = undefined;
    };
    const tail = (this.tail = work.then(() => end(), end));
  }

  async synchronize(): Promise<void> {
    await this.tail;
    const { failure } = this;
    if (!failure) return;
    // Work that was queued meanwhile, and whoever waits for it, must see the failure too.
    await this.tail;
    if (this.failure === failure) this.failure = undefined;
    throw failure;
  }
}

export const streamOf = (stream: aclrtStream): Stream =>
  liveHandle<Stream>('stream', stream, 'aclrtStream');

/** Makes a queue that runs its work in order, on whichever communicators that is. */
export function aclrtCreateStream(stream: Box<aclrtStream>): HcclResult {
  return resultOf('aclrtCreateStream', () => {
    checkBox('stream', stream);
    stream.value = new Stream();
  });
}

/** Waits for the work queued so far, and gives its first failure. The stream is then as new. */
export function aclrtSynchronizeStream(stream: aclrtStream): Promise<HcclResult> {
  return laterResultOf('aclrtSynchronizeStream', () => streamOf(stream).synchronize());
}

/** Takes no more work, and synchronises. */
export function aclrtDestroyStream(stream: aclrtStream): Promise<HcclResult> {
  return laterResultOf('aclrtDestroyStream', () => {
    const queue = streamOf(stream);
    queue.destroyed = true;
    return queue.synchronize();
  });
}
