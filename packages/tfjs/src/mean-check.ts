import * as tf from '@tensorflow/tfjs';
import type { LossFunction } from './engine.js';
import { refuse } from './errors.js';

const verified = new WeakSet<LossFunction>();

/**
 * Ranks average their losses, so one that sums over its batch would come out too small by the number
 * of ranks. It gives itself away by doubling when its batch is repeated.
 */
export class MeanCheck {
  #seen: { output: number; loss: LossFunction; tensors: tf.Tensor[] }[] = [];

  /** The same functions, which keep their arguments if they reduce the batch themselves. */
  watch(losses: readonly LossFunction[]): LossFunction[] {
    return losses.map((loss, output) => {
      if (verified.has(loss)) return loss;
      return (yTrue, yPred) => {
        const value = loss(yTrue, yPred);
        if (value.rank > 0) verified.add(loss);
        else
          this.#seen.push({ output, loss, tensors: [yTrue, yPred].map((t) => tf.keep(t.clone())) });
        return value;
      };
    });
  }

  async verify(outputNames: readonly string[]): Promise<void> {
    for (const { output, loss, tensors } of this.#seen) {
      const values = tf.tidy(() => {
        const [yTrue, yPred] = tensors.map((tensor) => tf.concat([tensor, tensor]));
        return tf.stack([loss(tensors[0], tensors[1]), loss(yTrue, yPred)]);
      });
      const [once, twice] = await values.data().finally(() => values.dispose());
      if (Math.abs(twice / once - 2) < 1e-3) {
        refuse(
          `The loss of ${outputNames[output]} is a sum over the batch, but ranks average their losses. ` +
            'Return the mean, or one value per sample.',
        );
      }
      if (once !== 0) verified.add(loss);
    }
  }

  dispose(): void {
    for (const { tensors } of this.#seen.splice(0)) tf.dispose(tensors);
  }
}
