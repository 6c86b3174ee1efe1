// An optimiser's state is read from its fields. `getWeights` would not do: Adamax lacks it, Adam's
// `setWeights` rounds its decay differently and leaks, and neither covers the learning rate.
import * as tf from '@tensorflow/tfjs';

/** A field's value with its tensors taken out, so that it can travel. */
export type Outline =
  | { readonly kind: 'plain'; readonly value: unknown }
  | { readonly kind: 'list' | 'record'; readonly fields: Readonly<Record<string, Outline>> }
  | TensorOutline;

interface TensorOutline {
  readonly kind: 'tensor';
  /** Its place among the tensors. */
  readonly index: number;
  /** Missing unless it is a variable. */
  readonly trainable: boolean | undefined;
}

/** Other objects, such as a model that the optimiser refers to, are not its state. */
function holdsState(value: object): boolean {
  return Array.isArray(value) || value instanceof tf.Optimizer || value.constructor === Object;
}

/** Adds the tensors that it finds to `tensors`. */
export function outlineOf(value: unknown, tensors: tf.Tensor[]): Outline | undefined {
  if (typeof value === 'function' || typeof value === 'symbol') return undefined;
  if (typeof value !== 'object' || value === null) return { kind: 'plain', value };
  if (value instanceof tf.Tensor) {
    const { trainable } = value as Partial<tf.Variable>;
    return { kind: 'tensor', index: tensors.push(value as tf.Tensor) - 1, trainable };
  }
  if (!holdsState(value)) return undefined;
  const fields: Record<string, Outline> = {};
  for (const [key, field] of Object.entries(value)) {
    // Saving an optimiser makes its count 0, where it was unset.
    const outline = key === 'iterations_' && !field ? undefined : outlineOf(field, tensors);
    if (outline) fields[key] = outline;
  }
  return { kind: Array.isArray(value) ? 'list' : 'record', fields };
}

/** Its settings and counts, as a text that is equal on ranks that update alike. */
export function settingsOf(outline: Outline | undefined): string {
  if (!outline || outline.kind === 'tensor') return '';
  if (outline.kind !== 'plain') return Object.values(outline.fields).map(settingsOf).sort().join();
  // Texts are the names of variables.
  return typeof outline.value === 'string' ? '' : String(outline.value);
}

/** Makes `own` like the outline, in place where it can, and gives it. `tensors` stay the caller's. */
export function restore(own: unknown, outline: Outline, tensors: readonly tf.Tensor[]): unknown {
  if (outline.kind === 'tensor') return restoreTensor(own, outline, tensors[outline.index]);
  const present = outlineOf(own, []);
  if (outline.kind === 'plain') {
    if (typeof own === 'string' && typeof outline.value === 'string') return own;
    release(own);
    return outline.value;
  }
  if (present?.kind !== outline.kind) {
    release(own);
    return restore(outline.kind === 'list' ? [] : {}, outline, tensors);
  }
  const target = own as Record<string, unknown>;
  for (const key of Object.keys(present.fields).filter((key) => !(key in outline.fields))) {
    release(target[key]);
    delete target[key];
  }
  for (const [key, field] of Object.entries(outline.fields)) {
    target[key] = restore(target[key], field, tensors);
  }
  if (Array.isArray(own)) own.length = own.findLastIndex((each) => each !== undefined) + 1;
  return own;
}

function restoreTensor(own: unknown, { trainable }: TensorOutline, value: tf.Tensor): tf.Tensor {
  if (own instanceof tf.Variable && tf.util.arraysEqual(own.shape as number[], value.shape)) {
    own.assign(value);
    return own;
  }
  release(own);
  return trainable === undefined ? tf.keep(value.clone()) : value.variable(trainable);
}

function release(value: unknown): void {
  const tensors: tf.Tensor[] = [];
  outlineOf(value, tensors);
  tf.dispose(tensors);
}
