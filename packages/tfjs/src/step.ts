import type { Communicator } from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import { refuse } from './errors.js';
import { allReduce } from './operators.js';
import type { Replica } from './replica.js';

/** One rank's part of a batch. */
export interface Batch {
  /** Its fraction of all ranks' samples. */
  readonly share: number;
  /** The variables to train, in the optimiser's order. */
  readonly trained: tf.Variable[];
  /** The loss and the metrics. */
  readonly scores: number;
  /**
   * Calls `differentiate` once, with the mean loss of this rank's samples, and gives what that
   * returned and then the metrics. It is not called on a rank without samples.
   */
  run(differentiate: (loss: () => tf.Scalar) => tf.Scalar): tf.Scalar[];
}

/** What a rank adds to the sum over ranks. */
type Contribution = {
  readonly gradients: tf.Tensor[];
  readonly scores: tf.Tensor;
  /** 1 for each trained variable that has a gradient, then for each variable that the layers wrote. */
  readonly flags: tf.Tensor;
};

const stepping = new WeakSet<Communicator>();

/** Collective. One update on the batch of all ranks. Gives that batch's loss and metrics. */
export async function step(replica: Replica, batch: Batch): Promise<number[]> {
  const { comm, variables } = replica;
  if (stepping.has(comm)) {
    refuse('Two training steps overlap. Await each, or give each model its own comm.dup().');
  }
  stepping.add(comm);
  let sum: Contribution | undefined;
  try {
    const unsettled = replica.changed();
    const own = tf.tidy(() => contributionOf(replica, batch));
    sum = await sumOf(replica, own).finally(() => tf.dispose(own));
    const [scores, flags] = await Promise.all([sum.scores.data(), sum.flags.data()]);
    const gradients = sum.gradients.map((gradient, i) => (flags[i] > 0 ? gradient : undefined));
    const written = variables.filter((_, i) => flags[gradients.length + i] > 0);
    const floats = written.filter(({ dtype }) => dtype === 'float32');
    await average(replica, floats, batch.share);
    update(replica.optimizer(), batch.trained, gradients, scores[0]);
    // What a callback has just assigned, and integers, which have no mean, will come from rank 0.
    replica.markAgreed([...unsettled, ...written.filter((each) => !floats.includes(each))]);
    return [...scores];
  } finally {
    tf.dispose(sum);
    stepping.delete(comm);
  }
}

/** Only gradients are rounded to the `wire` type. */
async function sumOf({ comm, label, wire }: Replica, own: Contribution): Promise<Contribution> {
  if (wire === undefined) return allReduce(comm, own, { label });
  const { scores, flags } = own;
  const exact = await allReduce(comm, { scores, flags }, { label });
  try {
    return { ...exact, gradients: await allReduce(comm, own.gradients, { label, wire }) };
  } catch (error) {
    tf.dispose(exact);
    throw error;
  }
}

function contributionOf(replica: Replica, batch: Batch): Contribution {
  const { share, trained } = batch;
  let gradients: tf.NamedTensorMap = {};
  const differentiate = (loss: () => tf.Scalar): tf.Scalar => {
    // Weighting the loss weights all its gradients, at no cost.
    const { value, grads } = tf.variableGrads(() => tf.mul(loss(), share), trained);
    gradients = grads;
    return value;
  };
  const before = replica.variables.map(({ dataId }) => dataId);
  let scores: tf.Tensor = tf.zeros([batch.scores]);
  if (share > 0) {
    const [loss, ...metrics] = batch.run(differentiate);
    scores = tf.stack([loss, ...metrics.map((metric) => tf.mul(metric, share))]);
    tf.dispose(metrics);
  }
  const flags = [
    ...trained.map(({ name }) => Boolean(gradients[name])),
    ...replica.variables.map(({ dataId }, i) => dataId !== before[i]),
  ];
  return {
    gradients: trained.map((variable) => gradients[variable.name] ?? tf.zerosLike(variable)),
    scores,
    flags: tf.tensor1d(flags.map(Number)),
  };
}

/** For what layers write as they run, such as BatchNorm's moving statistics. */
async function average(
  { comm, label }: Replica,
  written: tf.Variable[],
  share: number,
): Promise<void> {
  if (written.length === 0) return;
  const own = tf.tidy(() => written.map((variable) => tf.mul(variable, share)));
  const means = await allReduce(comm, own, { label }).finally(() => tf.dispose(own));
  written.forEach((variable, i) => variable.assign(means[i]));
  tf.dispose(means);
}

/**
 * Has the optimiser minimise a stand-in for the loss that has the job's value and gradients. So one
 * that clips in its `minimize` or `computeGradients` clips those, not each rank's.
 */
function update(
  optimizer: tf.Optimizer,
  trained: tf.Variable[],
  gradients: readonly (tf.Tensor | undefined)[],
  loss: number,
): void {
  const used = trained.filter((each, i) => gradients[i] && trained.indexOf(each) === i);
  const standIn = tf.customGrad(() => ({
    value: tf.scalar(loss),
    gradFunc: (scale: tf.Tensor) =>
      used.map((each) => tf.mul(gradients[trained.indexOf(each)]!, scale)),
  }));
  let calls = 0;
  const evaluate = (): tf.Scalar => {
    if (++calls > 1) refuse('An optimiser that evaluates the loss twice cannot be distributed.');
    return standIn(...used) as tf.Scalar;
  };
  tf.tidy(() => void optimizer.minimize(evaluate, true, trained));
}
