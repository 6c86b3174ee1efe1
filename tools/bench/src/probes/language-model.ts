// A step of the language model with the sharded optimiser on one rank, or with a plain jitted AdamW.
import { shardedAdam } from '@hccl/jax';
import { init } from '@hccl/ops';
import { type Array as JaxArray, blockUntilReady, grad, jit, numpy as np, tree } from '@jax-js/jax';
import {
  CONTEXT,
  initialParams,
  lossOf,
  type Params,
} from '../../../../apps/examples/src/language-model/transformer.js';
import { timeInTurn } from '../time-in-turn.js';

const [rounds, batch] = process.argv.slice(2).map(Number);
const comm = await init();
const [tokens, next] = [7, 11].map((stride) =>
  np.array(
    Int32Array.from({ length: batch * CONTEXT }, (_, i) => (i * stride) % 32),
    { shape: [batch, CONTEXT] },
  ),
);
const gradientsOf = jit(grad(lossOf));

const optimizer = await shardedAdam(comm, initialParams(), {
  learningRate: 1e-3,
  weightDecay: 0.01,
  clipNorm: 1,
});

type State = { params: JaxArray; mu: JaxArray; nu: JaxArray }[];
const [leaves, structure] = tree.flatten<JaxArray>(initialParams());
let state: State = leaves.map((params) => ({
  params,
  mu: np.zeros(params.shape),
  nu: np.zeros(params.shape),
}));
const adamW = jit((old: State, gradients: JaxArray[]): State => {
  const squares = gradients.map((each) => np.sum(np.square(each.ref))).reduce((a, b) => a.add(b));
  const clip = np.minimum(1, np.reciprocal(np.sqrt(squares)));
  return old.map(({ params, ...moments }, i) => {
    const gradient = gradients[i].mul(clip.ref);
    const mu = moments.mu.mul(0.9).add(gradient.ref.mul(0.1));
    const nu = moments.nu.mul(0.999).add(np.square(gradient).mul(0.001));
    const direction = mu.ref.div(np.sqrt(nu.ref).add(1e-8)).add(params.ref.mul(0.01));
    return { params: params.sub(direction.mul(1e-4)), mu, nu };
  });
});

const ways = {
  async adapter() {
    await optimizer.step(gradientsOf(optimizer.params(), tokens.ref, next.ref), { samples: batch });
    tree.dispose(await blockUntilReady(optimizer.params()));
  },
  async plain() {
    const params = tree.unflatten(
      structure,
      state.map((each) => each.params.ref),
    ) as Params;
    state = await blockUntilReady(
      adamW(state, tree.leaves<JaxArray>(gradientsOf(params, tokens.ref, next.ref))),
    );
  },
};
console.log(JSON.stringify(await timeInTurn(ways, 3 * rounds, 10)));
await comm.destroy();
