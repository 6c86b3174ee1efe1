import { MAP_MODE, USAGE } from './flags.js';

export const STAGING_BYTES = 4 * 2 ** 20;
const MOST_BUFFERS = 4;

/** The mappable buffers of one direction. Those for writing are mapped while they are free. */
export class StagingPool {
  /** A place that has no buffer yet, or whose buffer failed, is `undefined`. */
  readonly #free = new Array<GPUBuffer | undefined>(MOST_BUFFERS).fill(undefined);
  readonly #waiting: ((buffer: GPUBuffer | undefined) => void)[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly direction: keyof typeof MAP_MODE,
  ) {}

  /** Lends a buffer to `work`, in the order of asking. */
  async use(work: (staging: GPUBuffer) => Promise<void>): Promise<void> {
    let buffer =
      this.#free.length > 0
        ? this.#free.pop()
        : await new Promise<GPUBuffer | undefined>((resolve) => this.#waiting.push(resolve));
    try {
      await work((buffer ??= this.#create()));
    } catch (error) {
      buffer?.destroy();
      buffer = undefined;
      throw error;
    } finally {
      const next = this.#waiting.shift();
      if (next) next(buffer);
      else this.#free.push(buffer);
    }
  }

  #create(): GPUBuffer {
    const reads = this.direction === 'read';
    return this.device.createBuffer({
      label: `HCCL staging to ${this.direction}`,
      size: STAGING_BYTES,
      usage: reads ? USAGE.MAP_READ | USAGE.COPY_DST : USAGE.MAP_WRITE | USAGE.COPY_SRC,
      mappedAtCreation: !reads,
    });
  }
}
