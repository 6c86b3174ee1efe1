import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { initializers, layers, sequential, type LayersModel } from '@tensorflow/tfjs-layers';
import { CLASSES, PIXELS, type Digit } from './digits.js';

const HIDDEN_UNITS = 128;
const LEARNING_RATE = 0.4;

/** One array for each of the network's variables, by name. */
export type Arrays = Record<string, Float32Array>;

/** A 784-128-10 classifier. It knows nothing of ranks. */
export class Network {
  private readonly optimizer = tf.train.sgd(LEARNING_RATE);

  private constructor(private readonly model: LayersModel) {}

  static async create(seed: number): Promise<Network> {
    await tf.setBackend('wasm');
    const kernelInitializer = initializers.glorotUniform({ seed });
    const hidden = layers.dense({
      inputShape: [PIXELS],
      units: HIDDEN_UNITS,
      activation: 'relu',
      kernelInitializer,
    });
    const logits = layers.dense({ units: CLASSES, kernelInitializer });
    return new Network(sequential({ layers: [hidden, logits] }));
  }

  /** The summed loss of `digits` times `scale`, and its gradients. */
  gradients(digits: readonly Digit[], scale: number): { loss: Float32Array; gradients: Arrays } {
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(() => {
        const labels = tf.cast(tf.oneHot(labelsOf(digits), CLASSES), 'float32');
        const logits = this.logits(digits);
        const sum = tf.losses.softmaxCrossEntropy(labels, logits, undefined, 0, tf.Reduction.SUM);
        return tf.mul(sum, scale);
      });
      return { loss: value.dataSync<'float32'>(), gradients: this.read((name) => grads[name]) };
    });
  }

  applyGradients(gradients: Arrays): void {
    tf.tidy(() => this.optimizer.applyGradients(this.tensorsOf(gradients)));
  }

  countCorrect(digits: readonly Digit[]): number {
    const guesses = tf.tidy(() => tf.argMax(this.logits(digits), 1).dataSync());
    return digits.filter(({ label }, index) => label === guesses[index]).length;
  }

  /** A copy: writing into it changes nothing until `setWeights`. */
  getWeights(): Arrays {
    return this.read((_, index) => this.model.weights[index].read());
  }

  setWeights(weights: Arrays): void {
    tf.tidy(() => this.model.setWeights(Object.values(this.tensorsOf(weights))));
  }

  private logits(digits: readonly Digit[]): tf.Tensor {
    const pixels = new Float32Array(digits.length * PIXELS);
    digits.forEach((digit, index) => pixels.set(digit.pixels, index * PIXELS));
    return this.model.apply(tf.tensor2d(pixels, [digits.length, PIXELS])) as tf.Tensor;
  }

  private read(tensorOf: (name: string, index: number) => tf.Tensor): Arrays {
    return Object.fromEntries(
      this.model.weights.map(({ name }, index) => [
        name,
        tensorOf(name, index).dataSync<'float32'>().slice(),
      ]),
    );
  }

  private tensorsOf(arrays: Arrays): tf.NamedTensorMap {
    return Object.fromEntries(
      this.model.weights.map(({ name, shape }) => [
        name,
        tf.tensor(arrays[name], shape as number[]),
      ]),
    );
  }
}

function labelsOf(digits: readonly Digit[]): Int32Array {
  return Int32Array.from(digits, ({ label }) => label);
}
