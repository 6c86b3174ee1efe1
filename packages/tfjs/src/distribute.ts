import type { Communicator, WireOption } from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import {
  batchesOfDataset,
  batchesOfTensors,
  type Data,
  dispose,
  samplesOf,
  standardize,
} from './batches.js';
import { callbacksOf, type Engine, ORIGINAL } from './engine.js';
import { checkCommunicator, refuse, together } from './errors.js';
import { ledgerOf, openLedger } from './shard-ledger.js';
import { Trainer } from './trainer.js';

const VALIDATION_BATCH_SIZE = 32;

const communicators = new WeakMap<tf.LayersModel, Communicator>();
const modelCounts = new WeakMap<Communicator, number>();

/**
 * Collective. Gives a compiled model rank 0's weights and optimiser state, and makes its `fit`,
 * `fitDataset` and `trainOnBatch` collective: each rank passes its own samples, and every step trains
 * on those of all. Call it again to move the model to another communicator, as after `shrink`.
 * `wire` is the type in which gradients travel between hosts.
 */
export async function distribute(
  comm: Communicator,
  model: tf.LayersModel,
  options: WireOption = {},
): Promise<void> {
  checkCommunicator('distribute', comm);
  const { wire, ...unknown } = { ...options };
  modelCounts.set(comm, (modelCounts.get(comm) ?? 0) + 1);
  const label = `model ${modelCounts.get(comm)}`;
  const withTrainer = <T>(work: (trainer: Trainer) => Promise<T>): Promise<T> =>
    together(comm, () => work(new Trainer(comm, model, label, wire)));

  await together(comm, async () => {
    if (!(model instanceof tf.LayersModel)) {
      refuse(
        'distribute: expected a tf.LayersModel, from the copy of TensorFlow.js that is installed.',
      );
    }
    for (const key in unknown) refuse(`distribute: there is no option ${JSON.stringify(key)}.`);
    const { replica } = new Trainer(comm, model, label);
    // From here on it must not train alone, even if this call is not awaited or fails.
    model.fit = (x, y, args) => withTrainer((trainer) => fit(trainer, x, y, args));
    model.fitDataset = (dataset, args) =>
      withTrainer((trainer) => fitDataset(trainer, dataset, args));
    model.trainOnBatch = (x, y) => withTrainer((trainer) => trainOnBatch(trainer, x, y));
    const left = communicators.get(model);
    if (left && (left.size !== comm.size || left.rank !== comm.rank)) ledgerOf(left).retired = true;
    communicators.set(model, comm);
    await replica.synchronize();
  });
}

/** Progress bars are for rank 0. */
const quietened = <Args>({ replica }: Trainer, args: Args): Args =>
  replica.comm.rank === 0 ? args : { ...args, verbose: 0 };

async function fit(
  trainer: Trainer,
  x: unknown,
  y: unknown,
  args: tf.ModelFitArgs = {},
): Promise<tf.History> {
  const { engine } = trainer;
  if (engine.isTraining) refuse('fit: the model is already training.');
  if (args.shuffle === ('batch' as never)) refuse("fit: TensorFlow.js has no shuffle: 'batch'.");
  const fitLoop: Engine['fitLoop'] = async (...loop) => {
    const [, data, , batchSize, epochs, , , , validationData, shuffle, , initialEpoch] = loop;
    return trainer.run({
      callbacks: await callbacksOf(() => ORIGINAL.fitLoop.apply(engine, loop)),
      epochs: epochs ?? 1,
      initialEpoch: initialEpoch ?? 0,
      batches: () => batchesOfTensors(data, batchSize, shuffle ?? true),
      validationBatches: () =>
        validationData.length > 0 ? batchesOfTensors(validationData, batchSize, false) : undefined,
    });
  };
  try {
    return await ORIGINAL.fit.call(
      Object.assign(engine, { fitLoop }),
      x,
      y,
      quietened(trainer, args),
    );
  } finally {
    Reflect.deleteProperty(engine, 'fitLoop');
  }
}

type Dataset = { iterator(): Promise<unknown> };

const iterate = (dataset: Dataset): Promise<AsyncIterator<unknown>> =>
  dataset.iterator() as Promise<AsyncIterator<unknown>>;

async function fitDataset<T>(
  trainer: Trainer,
  dataset: Dataset,
  args: tf.ModelFitDatasetArgs<T>,
): Promise<tf.History> {
  const { engine, replica } = trainer;
  const callbacks = await callbacksOf(() =>
    ORIGINAL.fitDataset.call(engine, dataset, quietened(trainer, args)),
  );
  const { batchesPerEpoch, classWeight, validationData, validationBatches } = args;
  let validation: Data | undefined;
  engine.isTraining = true;
  try {
    openLedger(replica.comm);
    if (Array.isArray(validationData)) {
      validation = await standardize(engine, validationData[0], validationData[1]);
    }
    // TensorFlow.js opens one even where it is not read, which a seeded shuffle's order depends on.
    const endless = await iterate(dataset);
    return await trainer.run({
      callbacks,
      epochs: args.epochs,
      initialEpoch: args.initialEpoch ?? 0,
      async batches() {
        const source = batchesPerEpoch ? endless : await iterate(dataset);
        return batchesOfDataset(engine, source, { most: batchesPerEpoch, classWeight });
      },
      async validationBatches() {
        const batchSize = args.validationBatchSize ?? VALIDATION_BATCH_SIZE;
        if (validation) return batchesOfTensors(validation, batchSize, false);
        if (!validationData) return undefined;
        const source = await iterate(validationData as Dataset);
        return batchesOfDataset(engine, source, { most: validationBatches });
      },
    });
  } finally {
    engine.isTraining = false;
    dispose(validation);
  }
}

async function trainOnBatch(trainer: Trainer, x: unknown, y: unknown): Promise<number | number[]> {
  const data = await standardize(trainer.engine, x, y);
  try {
    const { samples } = await trainer.replica.agree(samplesOf(data));
    if (samples === 0) refuse('trainOnBatch: no rank has any samples.');
    const scores = await trainer.trainOn(data, samples);
    return scores.length === 1 ? scores[0] : scores;
  } finally {
    dispose(data);
  }
}
