import { allGatherObject, allReduce, type Communicator, type WireType } from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import { type Batches, type Data, dispose, samplesOf } from './batches.js';
import { type Engine, engineOf, runBatch } from './engine.js';
import { refuse } from './errors.js';
import { MeanCheck } from './mean-check.js';
import { Replica } from './replica.js';
import { step } from './step.js';
import { variablesOf } from './weights.js';

/** What `fit` and `fitDataset` differ in. */
export interface Course {
  readonly callbacks: tf.CallbackList;
  readonly epochs: number;
  readonly initialEpoch: number;
  batches(): Batches | Promise<Batches>;
  /** Nothing on a rank that has no validation data. */
  validationBatches(): Batches | undefined | Promise<Batches | undefined>;
}

const NO_SAMPLES = 'has no samples on any rank. With batchesPerEpoch, repeat() the dataset.';

type Logs = Record<string, number | tf.Scalar>;

/** The loop of `fit`, in which all ranks take each step, and each turn, together. */
export class Trainer {
  readonly engine: Engine;
  readonly replica: Replica;
  readonly #names: string[];
  readonly #meanCheck = new MeanCheck();

  constructor(comm: Communicator, model: tf.LayersModel, label: string, wire?: WireType) {
    const engine = (this.engine = engineOf(model));
    if (!engine?.optimizer) refuse('distribute: compile the model first.');
    this.replica = new Replica(
      comm,
      variablesOf('distribute', model),
      () => engine.optimizer,
      label,
      wire,
    );
    this.#names = engine.getDedupedMetricsNames();
  }

  async run(course: Course): Promise<tf.History> {
    const { engine, replica } = this;
    const { callbacks } = course;
    const initialEpoch = await this.#agreeOn(course);
    const history = (engine.history = callbacks.callbacks.at(-1) as tf.History);
    callbacks.setParams({ ...history.params, initialEpoch });
    callbacks.setModel(engine as never);
    await replica.synchronize();
    await callbacks.onTrainBegin();
    engine.stopTraining = false;
    try {
      for (let epoch = initialEpoch; epoch < course.epochs && !engine.stopTraining; epoch++) {
        await callbacks.onEpochBegin(epoch);
        const { steps, completed } = await this.#runEpoch(await course.batches(), callbacks);
        if (steps === 0 && replica.comm.rank === 0) console.warn(`Epoch ${epoch} ${NO_SAMPLES}`);
        const logs = completed ? await this.#validate(await course.validationBatches()) : {};
        await callbacks.onEpochEnd(epoch, logs);
        engine.stopTraining = (await replica.agree(0, engine.stopTraining)).stop;
      }
      await callbacks.onTrainEnd();
      await replica.agree();
    } finally {
      // The first callback keeps running totals, which an unfinished epoch leaves behind.
      tf.dispose(Reflect.get(callbacks.callbacks[0], 'totals') as Logs);
      await history.syncData();
    }
    return history;
  }

  /** Trains on one rank's part, if any, of a batch of `samples`. Gives the loss and the metrics. */
  async trainOn(data: Data | undefined, samples: number): Promise<number[]> {
    const { engine, replica } = this;
    const { lossFunctions } = engine;
    const losses = replica.comm.size > 1 ? this.#meanCheck.watch(lossFunctions) : lossFunctions;
    try {
      const scores = await step(replica, {
        share: samplesOf(data) / samples,
        trained: engine.collectedTrainableWeights.map((weight) => weight.read() as tf.Variable),
        scores: this.#names.length,
        run: (differentiate) => runBatch(engine, data!, differentiate, losses),
      });
      await this.#meanCheck.verify(engine.outputNames);
      return scores;
    } finally {
      this.#meanCheck.dispose();
    }
  }

  /** Gives rank 0's first epoch, since it alone may have read a checkpoint. */
  async #agreeOn({ epochs, initialEpoch }: Course): Promise<number> {
    const { comm, label } = this.replica;
    // Layers' names, which start those of a model's metrics, are made up per process.
    const plan = `${epochs} epochs and ${this.#names.length - 1} metrics`;
    const all = await allGatherObject(comm, { plan, initialEpoch }, { label });
    const rank = all.findIndex((each) => each.plan !== all[0].plan);
    if (rank < 0) return all[0].initialEpoch;
    return refuse(`fit: rank 0 has ${all[0].plan}, but rank ${rank} has ${all[rank].plan}.`, [
      rank,
    ]);
  }

  async #runEpoch(
    batches: Batches,
    callbacks: tf.CallbackList,
  ): Promise<{ steps: number; completed: boolean }> {
    const { engine, replica } = this;
    for (let batch = 0; ; batch++) {
      const data = (await batches.next()).value ?? undefined;
      const logs: Logs = { batch };
      try {
        const { samples, stop } = await replica.agree(
          samplesOf(data),
          batch > 0 && engine.stopTraining,
        );
        if (samples === 0 || stop) return { steps: batch, completed: samples === 0 };
        logs.size = samples;
        await callbacks.onBatchBegin(batch, logs);
        const scores = await this.trainOn(data, samples);
        this.#names.forEach((name, i) => (logs[name] = tf.scalar(scores[i])));
        await callbacks.onBatchEnd(batch, logs);
      } finally {
        dispose(data);
        tf.dispose(logs);
      }
    }
  }

  async #validate(batches: Batches | undefined): Promise<Logs> {
    const { engine, replica } = this;
    // The last is the number of samples.
    const sums = new Float64Array(this.#names.length + 1);
    engine.makeTestFunction();
    for (let next = await batches?.next(); next?.value; next = await batches!.next()) {
      const data = next.value;
      const scores = tf.tidy(() =>
        tf.stack(engine.testFunction(data).slice(0, this.#names.length)),
      );
      dispose(data);
      for (const [i, mean] of [...(await scores.data()), 1].entries()) {
        sums[i] += mean * samplesOf(data);
      }
      scores.dispose();
    }
    await allReduce(replica.comm, sums, { label: replica.label });
    const samples = sums.at(-1)!;
    if (samples === 0) return {};
    return Object.fromEntries(
      this.#names.map((name, i) => [`val_${name}`, tf.scalar(sums[i] / samples)]),
    );
  }
}
