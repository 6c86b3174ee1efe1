import { createHash, type Hash } from 'node:crypto';
import type { Communicator } from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import { checkCommunicator, refuse } from './errors.js';
import { ledgerOf } from './shard-ledger.js';

/** Ranks compare this many elements, then ever fewer, and the length. */
const COMPARED_FIRST = 32;

/**
 * Every `comm.size`-th element of a dataset, from `comm.rank`. All ranks must read the same
 * sequence, so shuffle afterwards or with one seed. Training rejects if they do not.
 */
export function shard<T extends tf.TensorContainer>(
  comm: Communicator,
  dataset: tf.data.Dataset<T>,
): tf.data.Dataset<T> {
  checkCommunicator('shard', comm);
  if (typeof dataset?.iterator !== 'function') refuse('shard: expected a tf.data.Dataset.');
  ledgerOf(comm).retired = false;
  const open = async (): Promise<unknown> => {
    const ledger = ledgerOf(comm);
    if (ledger.retired) {
      refuse('shard: this shard is of a communicator that the model has left. Shard again.');
    }
    const note = ledger.beginPass(dataset);
    return elementsOf(comm, await dataset.iterator(), note);
  };
  const size = dataset.size && Math.max(0, Math.ceil((dataset.size - comm.rank) / comm.size));
  return Object.assign(tf.data.generator(open as () => Promise<Iterator<T>>), { size });
}

async function* elementsOf<T extends tf.TensorContainer>(
  { rank, size }: Communicator,
  source: AsyncIterator<T>,
  note: (point: string, digest: string) => void,
): AsyncGenerator<T> {
  const hash = createHash('sha1');
  let count = 0;
  for (let next = await source.next(); !next.done; next = await source.next()) {
    const isOwn = count++ % size === rank;
    const isNoted = Number.isInteger(Math.log2(count));
    if (size > 1 && (isNoted || count <= COMPARED_FIRST)) await addTo(hash, next.value);
    if (size > 1 && isNoted) note(`${count}`, hash.copy().digest('base64'));
    if (isOwn) yield next.value;
    else tf.dispose(next.value);
  }
  if (size > 1) note('end', `${count} ${hash.digest('base64')}`);
}

async function addTo(hash: Hash, value: unknown): Promise<void> {
  if (value instanceof tf.Tensor) await addTo(hash, await value.data());
  else if (ArrayBuffer.isView(value)) hash.update(value as Uint8Array);
  else if (typeof value !== 'object' || value === null) hash.update(`${String(value)} `);
  else if (Array.isArray(value) && typeof value[0] === 'number') hash.update(value.join());
  else for (const field of Object.values(value)) await addTo(hash, field);
}
