import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { random } from '../matrix.js';
import { CLASSES, PIXELS, type Digit } from './digits.js';

const WIDTHS = [PIXELS, 128, 128, CLASSES];
const LEARNING_RATE = 0.3;

/** A classifier of three dense layers. It knows nothing of ranks. */
export class Network {
  /** One matrix per layer. Its last row is the bias. */
  private constructor(private weights: readonly Float32Array[]) {}

  static async create(seed: number): Promise<Network> {
    await tf.setBackend('wasm');
    const weights = WIDTHS.slice(1).map((outputs, layer) => {
      const most = Math.sqrt(6 / (WIDTHS[layer] + outputs));
      return random((WIDTHS[layer] + 1) * outputs, 10 * seed + layer, most);
    });
    return new Network(weights);
  }

  /**
   * Going back from the last layer, hands over each layer's gradient as soon as it is known.
   * Gives the loss that they are gradients of: the sum over `digits`, times `scale`.
   */
  backpropagate(
    digits: readonly Digit[],
    scale: number,
    onGradient: (gradient: Float32Array, layer: number) => void,
  ): number {
    return tf.tidy(() => {
      const { layers, inputs, logits } = this.forward(digits);
      const labels = tf.cast(tf.oneHot(labelsOf(digits), CLASSES), 'float32');
      let error = tf.mul(tf.sub(tf.softmax(logits), labels), scale);
      for (let layer = layers.length - 1; layer >= 0; layer--) {
        onGradient(valuesOf(tf.matMul(tf.transpose(inputs[layer]), error)), layer);
        if (layer === 0) break;
        const back = tf.matMul(error, tf.transpose(layers[layer]));
        error = tf.slice(tf.mul(back, tf.step(inputs[layer])), 0, [-1, WIDTHS[layer]]);
      }
      return -scale * valuesOf(tf.sum(tf.mul(labels, tf.logSoftmax(logits))))[0];
    });
  }

  applyGradients(gradients: readonly Float32Array[]): void {
    for (const [layer, weights] of this.weights.entries()) {
      const gradient = gradients[layer];
      for (let i = 0; i < weights.length; i++) weights[i] -= LEARNING_RATE * gradient[i];
    }
  }

  countCorrect(digits: readonly Digit[]): number {
    const guesses = tf.tidy(() => tf.argMax(this.forward(digits).logits, 1).dataSync());
    return digits.filter(({ label }, index) => label === guesses[index]).length;
  }

  /** A copy: writing into it changes nothing until `setWeights`. */
  getWeights(): Float32Array[] {
    return this.weights.map((layer) => layer.slice());
  }

  setWeights(weights: readonly Float32Array[]): void {
    this.weights = weights;
  }

  /** Each layer's input gets a column of ones, for the bias. */
  private forward(digits: readonly Digit[]): {
    layers: tf.Tensor[];
    inputs: tf.Tensor[];
    logits: tf.Tensor;
  } {
    const pixels = new Float32Array(digits.length * PIXELS);
    digits.forEach((digit, index) => pixels.set(digit.pixels, index * PIXELS));
    const ones = tf.ones([digits.length, 1]);
    let output: tf.Tensor = tf.tensor2d(pixels, [digits.length, PIXELS]);
    const layers = this.weights.map((values, i) =>
      tf.tensor(values, [WIDTHS[i] + 1, WIDTHS[i + 1]]),
    );
    const inputs = layers.map((weights, layer) => {
      const input = tf.concat([layer === 0 ? output : tf.relu(output), ones], 1);
      output = tf.matMul(input, weights);
      return input;
    });
    return { layers, inputs, logits: output };
  }
}

const valuesOf = (tensor: tf.Tensor): Float32Array => tensor.dataSync<'float32'>();

function labelsOf(digits: readonly Digit[]): Int32Array {
  return Int32Array.from(digits, ({ label }) => label);
}
