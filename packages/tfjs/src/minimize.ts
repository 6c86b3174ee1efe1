import type { Communicator, WireOption } from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import { checkCommunicator, refuse, together } from './errors.js';
import { Replica } from './replica.js';
import { step } from './step.js';
import { variablesOf, type Weights } from './weights.js';

/** The options of {@link minimize}. */
export interface MinimizeOptions extends WireOption {
  /** The trainable ones are trained. The others are kept equal on all ranks. */
  readonly weights: Weights;
  /** How many samples this rank's loss is the mean of. With 0, the loss is not called. */
  readonly samples: number;
}

/**
 * Collective. `optimizer.minimize(loss)` on the samples of all ranks, starting from rank 0's weights
 * and optimiser state. Resolves to their mean loss, or to `null` once no rank has any samples.
 */
export async function minimize(
  comm: Communicator,
  optimizer: tf.Optimizer,
  loss: () => tf.Scalar,
  options: MinimizeOptions,
): Promise<number | null> {
  checkCommunicator('minimize', comm);
  return together(comm, async () => {
    const { weights, samples, wire } = { ...options };
    if (!optimizer || !(optimizer instanceof tf.Optimizer) || typeof loss !== 'function') {
      refuse('minimize: expected a communicator, an optimiser, a loss function and options.');
    }
    if (!Number.isFinite(samples) || samples < 0) {
      refuse('minimize: the option samples must be the number of samples on this rank.');
    }
    const variables = variablesOf('minimize, in the option weights', weights);
    const replica = new Replica(comm, variables, () => optimizer, 'minimize', wire);
    const all = await replica.agree(samples);
    if (all.samples === 0) return null;
    const [mean] = await step(replica, {
      share: samples / all.samples,
      trained: variables.filter(({ trainable }) => trainable),
      scores: 1,
      run: (differentiate) => [differentiate(loss)],
    });
    return mean;
  });
}
