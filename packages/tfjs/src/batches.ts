import * as tf from '@tensorflow/tfjs';
import type { Engine } from './engine.js';
import { refuse } from './errors.js';

/** Inputs, targets and any class weights, as the model's functions take them. The taker disposes of them. */
export type Data = (tf.Tensor | null)[];

/** One rank's batches of one epoch. */
export type Batches = Iterator<Data, void> | AsyncIterator<Data, void>;

export const samplesOf = (data: Data | undefined): number => data?.[0]!.shape[0] ?? 0;

export const dispose = (data: Data | undefined): void => data?.forEach((each) => each?.dispose());

export function* batchesOfTensors(
  data: Data,
  batchSize: number,
  shuffle: boolean,
): Generator<Data, void> {
  const order = Int32Array.from({ length: samplesOf(data) }, (_, i) => i);
  if (shuffle) tf.util.shuffle(order);
  for (let at = 0; at < order.length; at += batchSize) {
    const rows = tf.tensor1d(order.slice(at, at + batchSize), 'int32');
    const batch = data.map((tensor) => tensor && tf.gather(tensor, rows));
    rows.dispose();
    yield batch;
  }
}

export async function* batchesOfDataset(
  engine: Engine,
  source: AsyncIterator<unknown>,
  { most = Infinity, classWeight }: { most?: number | null; classWeight?: unknown },
): AsyncGenerator<Data, void> {
  for (let count = 0; count < (most ?? Infinity); count++) {
    const next = await source.next();
    if (next.done) return;
    const { xs, ys } = { ...(next.value as { xs?: unknown; ys?: unknown }) };
    const inputs = tensorsOf('xs', xs, engine.inputNames);
    const targets = tensorsOf('ys', ys, engine.outputNames);
    const data = [...inputs, ...targets];
    if (data.some(({ shape }) => shape[0] !== samplesOf(data))) {
      const shapes = data.map(({ shape }) => `[${shape.join(', ')}]`).join(', ');
      refuse(`fitDataset: the tensors of a batch differ in their first dimension: ${shapes}.`);
    }
    const weights = classWeight ? await classWeightsOf(engine, targets, classWeight) : [];
    if (samplesOf(data) > 0) yield [...data, ...weights];
    else dispose([...data, ...weights]);
  }
}

function tensorsOf(key: string, value: unknown, names: readonly string[]): tf.Tensor[] {
  const byName = (name: string): unknown => (value as tf.NamedTensorMap | undefined)?.[name];
  const tensors: unknown[] =
    value instanceof tf.Tensor ? [value] : Array.isArray(value) ? value : names.map(byName);
  if (tensors.length === names.length && tensors.every((each) => each instanceof tf.Tensor)) {
    return tensors as tf.Tensor[];
  }
  return refuse(
    `fitDataset: each element must be a batch { xs, ys }, whose ${key} has a tensor for each of ` +
      `${names.join(', ')}. Did you call batch() on the dataset?`,
  );
}

async function classWeightsOf(
  engine: Engine,
  targets: tf.Tensor[],
  classWeight: unknown,
): Promise<Data> {
  // Unlike `fit`, `fitDataset` neither checks nor reshapes its tensors.
  const view = Object.create(engine, {
    standardizeUserDataXY: { value: () => [[], targets] },
  }) as Engine;
  return (await view.standardizeUserData([], targets, undefined, classWeight))[2];
}

/** `data` as `fit` would take it, in tensors of its own. */
export async function standardize(engine: Engine, x: unknown, y: unknown): Promise<Data> {
  const given = new Set(tf.tensor_util.getTensorsInContainer([x, y] as tf.TensorContainer));
  const [inputs, targets] = await engine.standardizeUserData(x, y);
  return [...inputs, ...targets].map((tensor) => (given.has(tensor) ? tensor.clone() : tensor));
}
