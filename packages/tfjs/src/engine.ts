// All that this package relies on beyond TensorFlow.js's public interface, for models.
import * as tf from '@tensorflow/tfjs';

type BatchFunction = (data: (tf.Tensor | null)[]) => tf.Scalar[];
export type LossFunction = (yTrue: tf.Tensor, yPred: tf.Tensor) => tf.Tensor;

/** The arguments of the loop that `fit` enters once it has checked and split its data. */
type FitLoopArguments = [
  train: BatchFunction,
  data: (tf.Tensor | null)[],
  names: string[],
  batchSize: number,
  epochs: number | undefined,
  verbose: number | undefined,
  callbacks: unknown,
  test: BatchFunction | null,
  validationData: tf.Tensor[],
  shuffle: boolean | undefined,
  callbackNames: string[],
  initialEpoch: number | undefined,
];

/** The model that does the work. It is `tf.LayersModel` with its protected members. */
export interface Engine {
  optimizer: tf.Optimizer;
  history: tf.History;
  stopTraining: boolean;
  isTraining: boolean;
  readonly inputNames: string[];
  readonly outputNames: string[];
  readonly lossFunctions: LossFunction[];
  readonly collectedTrainableWeights: tf.LayerVariable[];
  readonly testFunction: BatchFunction;
  makeTestFunction(): void;
  makeTrainFunction(): BatchFunction;
  getDedupedMetricsNames(): string[];
  standardizeUserData(
    x: unknown,
    y: unknown,
  ): Promise<[inputs: tf.Tensor[], targets: tf.Tensor[], unknown]>;
  standardizeUserData(
    x: unknown,
    y: unknown,
    sampleWeight: undefined,
    classWeight: unknown,
  ): Promise<[inputs: tf.Tensor[], targets: tf.Tensor[], weights: (tf.Tensor | null)[]]>;
  fit(x: unknown, y: unknown, args: tf.ModelFitArgs): Promise<tf.History>;
  fitLoop(...args: FitLoopArguments): Promise<tf.History>;
  fitDataset(dataset: unknown, args: unknown): Promise<tf.History>;
}

/** A `tf.Sequential` leaves the work to an inner model, which each `compile` replaces. */
export function engineOf(model: tf.LayersModel): Engine {
  return (model instanceof tf.Sequential ? Reflect.get(model, 'model') : model) as Engine;
}

/** The model's own methods, unaffected by `distribute`. */
export const ORIGINAL = tf.LayersModel.prototype as unknown as Engine;

/** The model's loss and metrics on a batch, with `differentiate` in place of its optimiser. */
export function runBatch(
  engine: Engine,
  data: (tf.Tensor | null)[],
  differentiate: (loss: () => tf.Scalar) => tf.Scalar,
  lossFunctions: LossFunction[],
): tf.Scalar[] {
  const view = Object.create(engine, {
    optimizer_: { value: { minimize: differentiate } },
    lossFunctions: { value: lossFunctions },
  }) as Engine;
  return view.makeTrainFunction()(data);
}

/**
 * TensorFlow.js's loops check their arguments and list their callbacks, with the registered progress
 * bars, but hand the list to nobody. So this starts one, and stops it as soon as the list exists,
 * which is before its first `await`.
 */
export async function callbacksOf(startLoop: () => Promise<unknown>): Promise<tf.CallbackList> {
  const { prototype } = tf.CallbackList;
  const original = Object.getOwnPropertyDescriptor(prototype, 'setModel')!;
  const taken = new Error();
  prototype.setModel = function (this: tf.CallbackList) {
    throw Object.assign(taken, { cause: this });
  };
  let loop: Promise<unknown>;
  try {
    loop = startLoop();
  } finally {
    Object.defineProperty(prototype, 'setModel', original);
  }
  await loop.catch((error: unknown) => {
    if (error !== taken) throw error;
  });
  return taken.cause as tf.CallbackList;
}
