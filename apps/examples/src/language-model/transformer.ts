// A decoder-only transformer on characters. It knows nothing of ranks.
import { type Array as JaxArray, nn, numpy as np } from '@jax-js/jax';
import { random } from '../matrix.js';
import { ALPHABET } from './text.js';

export const CONTEXT = 32;
const WIDTH = 64;
const HEADS = 4;
const LAYERS = 2;

type Block = Record<'query' | 'key' | 'value' | 'merge' | 'expand' | 'contract', JaxArray>;
export type Params = { embed: JaxArray; position: JaxArray; blocks: Block[]; unembed: JaxArray };

export function initialParams(): Params {
  let seed = 0;
  const matrix = (rows: number, columns: number): JaxArray =>
    np.array(random(rows * columns, ++seed, rows ** -0.5), {
      shape: [rows, columns],
    });
  const block = (): Block => ({
    query: matrix(WIDTH, WIDTH),
    key: matrix(WIDTH, WIDTH),
    value: matrix(WIDTH, WIDTH),
    merge: matrix(WIDTH, WIDTH),
    expand: matrix(WIDTH, 2 * WIDTH),
    contract: matrix(2 * WIDTH, WIDTH),
  });
  return {
    embed: matrix(ALPHABET.length, WIDTH),
    position: matrix(CONTEXT, WIDTH),
    blocks: Array.from({ length: LAYERS }, block),
    unembed: matrix(WIDTH, ALPHABET.length),
  };
}

function normalize(x: JaxArray): JaxArray {
  return x.ref.div(np.sqrt(np.mean(np.square(x), -1, { keepdims: true }).add(1e-5)));
}

/** Written out, because `nn.dotProductAttention` needs Node.js 22. */
function attend({ query, key, value, merge }: Block, x: JaxArray): JaxArray {
  const heads = (weights: JaxArray, order: number[]): JaxArray =>
    np
      .dot(x.ref, weights)
      .reshape([-1, CONTEXT, HEADS, WIDTH / HEADS])
      .transpose(order);
  const scores = np.matmul(heads(query, [0, 2, 1, 3]), heads(key, [0, 2, 3, 1]));
  const future = np.tri(CONTEXT).sub(1).mul(1e4);
  const shares = nn.softmax(scores.mul((WIDTH / HEADS) ** -0.5).add(future));
  const mixed = np.matmul(shares, heads(value, [0, 2, 1, 3])).transpose([0, 2, 1, 3]);
  x.dispose();
  return np.dot(mixed.reshape([-1, WIDTH]), merge);
}

/** For tokens of shape [excerpts, CONTEXT], a row of scores for the character after each. */
export function logitsOf(params: Params, tokens: JaxArray): JaxArray {
  const embedded = np.dot(nn.oneHot(tokens, ALPHABET.length), params.embed);
  let x = embedded.add(params.position).reshape([-1, WIDTH]);
  for (const block of params.blocks) {
    x = x.ref.add(attend(block, normalize(x)));
    x = x.ref.add(np.dot(nn.relu(np.dot(normalize(x), block.expand)), block.contract));
  }
  return np.dot(normalize(x), params.unembed);
}

/** The mean cross-entropy, in nats per character. */
export function lossOf(params: Params, tokens: JaxArray, next: JaxArray): JaxArray {
  const expected = nn.oneHot(next.ravel(), ALPHABET.length);
  return np.mean(np.sum(nn.logSoftmax(logitsOf(params, tokens)).mul(expected), -1)).neg();
}
