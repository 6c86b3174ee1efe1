// An ordinary TensorFlow.js script. The three numbered lines make it train on all ranks, and the
// loop around `train` carries on without those that die, and takes their replacements in.
//
//   npx hccl run -n 4 --max-restarts 3 apps/examples/src/mnist/train.ts
//     [--epochs 3] [--steps MOST] [--batch 120] [--wire int8] [--save DIR]
import { type Communicator, HcclError, init } from '@hccl/ops';
import { distribute } from '@hccl/tfjs';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { readArguments } from '../arguments.js';
import { saveWeights, StepTimer } from '../report.js';
import { CLASSES, type Digit, loadDigits, PIXELS, tensorsOf } from './digits.js';

const { epochs, steps, batch, wire, save } = readArguments({
  epochs: 3,
  steps: Infinity,
  batch: 120,
});
let comm = await init(); // 1
console.log(`rank ${comm.rank} of ${comm.size}, pid ${process.pid}`);

await tf.setBackend('wasm');
const digits = loadDigits();
const seeded = (seed: number): object => ({
  kernelInitializer: tf.initializers.glorotUniform({ seed }),
});
const model = tf.sequential({
  layers: [
    tf.layers.dense({ inputShape: [PIXELS], units: 128, activation: 'relu', ...seeded(1) }),
    tf.layers.dense({ units: 128, activation: 'relu', ...seeded(2) }),
    tf.layers.dense({ units: CLASSES, activation: 'softmax', ...seeded(3) }),
  ],
});
model.compile({
  optimizer: tf.train.momentum(0.1, 0.9),
  loss: 'categoricalCrossentropy',
  metrics: ['accuracy'],
});

const timer = new StepTimer();
let epochsDone = 0;
let next: Communicator | null = null;

async function train(): Promise<void> {
  await distribute(comm, model, { wire }); // 2
  const isMine = (_: Digit, index: number): boolean => index % comm.size === comm.rank; // 3
  const [images, labels] = tensorsOf(digits.training.filter(isMine));
  const validationData = tensorsOf(digits.heldOut.filter(isMine));
  report(`training from step ${model.optimizer.iterations} on ${comm.size} ranks`);
  const callbacks: tf.CustomCallbackArgs = {
    onBatchEnd() {
      timer.stepEnded();
      model.stopTraining = model.optimizer.iterations >= steps;
    },
    onEpochBegin: (epoch) => void (epochsDone = epoch),
    async onEpochEnd(epoch, logs) {
      epochsDone = epoch + 1;
      report(`epoch ${epochsDone}/${epochs}  loss ${logs!.loss.toFixed(3)}${accuracyIn(logs!)}`);
      if (model.optimizer.iterations < steps) next = await comm.grow();
      if (next) model.stopTraining = true;
    },
  };
  const batchSize = Math.ceil(batch / comm.size);
  // The digits are shuffled already, so any number of ranks trains on the same batches.
  const options = { epochs, initialEpoch: epochsDone, batchSize, shuffle: false };
  await model
    .fit(images, labels, { ...options, validationData, callbacks })
    .finally(() => tf.dispose([images, labels, validationData]));
}

for (;;) {
  await train().catch(async (error: unknown) => {
    if (!(error instanceof HcclError && error.code === 'HCCL_E_REMOTE')) throw error;
    next ??= await comm.shrink();
    if (next.rank === 0)
      console.log(`${error.message}\nranks ${next.parentRanks?.join(', ')} carry on`);
  });
  if (!next) break;
  await comm.destroy();
  [comm, next] = [next, null];
}
report(`done in ${process.uptime().toFixed(1)} s; ${timer.summary()}`);
if (save !== undefined) {
  const weights = model.weights.map((w) => ({ name: w.name, values: [...w.read().dataSync()] }));
  saveWeights(save, comm.rank, model.optimizer.iterations, weights);
}
await comm.destroy();

function accuracyIn({ val_acc: accuracy }: tf.Logs): string {
  if (accuracy === undefined) return '';
  return `  ${(100 * accuracy).toFixed(1)}% of ${digits.heldOut.length} held-out digits correct`;
}

function report(line: string): void {
  if (comm.rank === 0) console.log(line);
}
