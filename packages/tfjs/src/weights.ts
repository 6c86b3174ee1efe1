import * as tf from '@tensorflow/tfjs';
import { refuse } from './errors.js';

/** A model, or its variables. Ranks match them by position, since names are made up per process. */
export type Weights = tf.LayersModel | readonly tf.Variable[];

export function variablesOf(call: string, weights: Weights): tf.Variable[] {
  const variables: unknown =
    weights instanceof tf.LayersModel ? weights.weights.map((each) => each.read()) : weights;
  if (!Array.isArray(variables) || !variables.every((each) => each instanceof tf.Variable)) {
    refuse(`${call}: expected a tf.LayersModel, or a list of tf.Variable.`);
  }
  // A layer that nested models share is listed by each.
  return [...new Set(variables as tf.Variable[])];
}
