import { ELEMENT_BYTES } from '@hcomm/plugin-api';
import { formatBytes } from '../figures.js';
import type { Plannable } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';
import { counted } from '../phrases.js';
import type { Arithmetic } from './arithmetic.js';
import type { Cluster } from './clusters.js';

/** The size of a trial's larger array. */
export const bytesOfTrial = (
  { inBlocks }: Plannable,
  { count, dtype }: Trial,
  { graph }: Cluster,
): number => count * ELEMENT_BYTES[dtype] * (inBlocks ? graph.size : 1);

/** What one algorithm has been given, and so what it has not. */
export class Coverage {
  readonly clusters = new Set<Cluster>();
  readonly types = new Set<Arithmetic['dtype']>();
  readonly ops = new Set<Arithmetic['op']>();
  failed = false;
  #leftOut = 0;
  #firstLeftOut = { bytes: 0, cluster: '' };

  add({ dtype, op }: Arithmetic, cluster: Cluster): void {
    this.clusters.add(cluster);
    this.types.add(dtype);
    this.ops.add(op);
  }

  leaveOut(bytes: number, { name }: Cluster): void {
    if (this.#leftOut++ === 0) this.#firstLeftOut = { bytes, cluster: name };
  }

  /** The calls that it would have taken too long to verify, as the end of a sentence. */
  get leftOut(): string | undefined {
    if (this.#leftOut === 0) return undefined;
    const { bytes, cluster } = this.#firstLeftOut;
    return `${counted(this.#leftOut, 'call')} with too many ranks or windows, such as ${formatBytes(bytes)} on ${cluster}`;
  }
}
