// Trains a small transformer in jax-js on all ranks, with an optimiser that is sharded over them.
//
//   npx hccl run -n 2 apps/examples/src/language-model/train.ts
//     [--steps 300] [--batch 16] [--wire int8] [--save DIR]
import { shardedAdam } from '@hccl/jax';
import { allReduce, init } from '@hccl/ops';
import { type Array as JaxArray, jit, numpy as np, tree, valueAndGrad } from '@jax-js/jax';
import { readArguments } from '../arguments.js';
import { saveWeights, StepTimer } from '../report.js';
import { ALPHABET, encode, excerptAt, loadText } from './text.js';
import { CONTEXT, initialParams, logitsOf, lossOf } from './transformer.js';

const REPORT_EVERY = 25;
const PROMPT = 'and then the captain turned to the ';
const TEMPERATURE = 0.6;

const { steps, batch, wire, save } = readArguments({ steps: 300, batch: 16 });
const comm = await init();
if (batch < comm.size) throw new Error(`A batch of ${batch} is too small for ${comm.size} ranks.`);
const text = loadText();
const optimizer = await shardedAdam(comm, initialParams(), {
  learningRate: (step) => 0.01 * Math.min((step + 1) / 20, 1.05 - step / steps),
  weightDecay: 0.01,
  clipNorm: 1,
  wire,
});
const lossAndGradients = jit(valueAndGrad(lossOf));
const timer = new StepTimer();

for (let step = 0; step < steps; step++) {
  const excerpts = [];
  for (let row = comm.rank; row < batch; row += comm.size) {
    excerpts.push(excerptAt(text, step * batch + row, CONTEXT + 1));
  }
  const [tokens, next] = [tokensOf(excerpts, 0), tokensOf(excerpts, 1)];
  const [loss, gradients] = lossAndGradients(optimizer.params(), tokens, next);
  const norm = await optimizer.step(gradients, { samples: excerpts.length });
  const share = ((await loss.jsAsync()) as number) * (excerpts.length / batch);
  timer.stepEnded();
  if (step > 0 && (step + 1) % REPORT_EVERY !== 0 && step + 1 < steps) continue;
  const [mean] = await allReduce(comm, Float64Array.of(share));
  report(`step ${step + 1}/${steps}  loss ${mean.toFixed(3)}  gradient norm ${norm.toFixed(3)}`);
}

if (comm.rank === 0) console.log(`sample: ${sample(200)}`);
report(`done in ${process.uptime().toFixed(1)} s; ${timer.summary()}`);
if (save !== undefined) {
  const leaves = tree.leaves<JaxArray>(optimizer.params());
  saveWeights(
    save,
    comm.rank,
    steps,
    leaves.map((leaf, i) => ({ name: `leaf${i}`, values: leaf.ravel().js() as number[] })),
  );
}
optimizer.dispose();
await comm.destroy();

function tokensOf(excerpts: readonly Int32Array[], start: number): JaxArray {
  const rows = excerpts.flatMap((excerpt) => [...excerpt.subarray(start, start + CONTEXT)]);
  return np.array(Int32Array.from(rows), { shape: [excerpts.length, CONTEXT] });
}

function sample(length: number): string {
  const predict = jit(logitsOf);
  let written = PROMPT;
  for (let i = 0; i < length; i++) {
    const logits = predict(optimizer.params(), tokensOf([encode(written).slice(-CONTEXT)], 0));
    // The largest score plus Gumbel noise is a draw from the softmax.
    const scores = (logits.slice(-1).js() as number[]).map(
      (logit) => logit / TEMPERATURE - Math.log(-Math.log(Math.random())),
    );
    written += ALPHABET[scores.indexOf(Math.max(...scores))];
  }
  return written;
}

function report(line: string): void {
  if (comm.rank === 0) console.log(line);
}
