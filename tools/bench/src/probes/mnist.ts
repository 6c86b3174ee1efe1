// The MNIST trainer's network: one `fit` of 20 steps, distributed over one rank or not at all.
import { init } from '@hccl/ops';
import { distribute } from '@hccl/tfjs';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { timeInTurn } from '../time-in-turn.js';

const STEPS = 20;
const [rounds, batchSize] = process.argv.slice(2).map(Number);
await tf.setBackend('wasm');
const comm = await init();

const [adapted, plain] = [0, 1].map(() => {
  const model = tf.sequential();
  model.add(tf.layers.dense({ inputShape: [784], units: 128, activation: 'relu' }));
  model.add(tf.layers.dense({ units: 128, activation: 'relu' }));
  model.add(tf.layers.dense({ units: 10, activation: 'softmax' }));
  const optimizer = tf.train.momentum(0.01, 0.9);
  model.compile({ optimizer, loss: 'categoricalCrossentropy', metrics: ['accuracy'] });
  return model;
});
await distribute(comm, adapted);
const images = tf.randomUniform([STEPS * batchSize, 784]);
const labels = tf.softmax(tf.randomUniform([STEPS * batchSize, 10]));

const ways = {
  adapter: () => adapted.fit(images, labels, { batchSize }),
  plain: () => plain.fit(images, labels, { batchSize }),
};
console.log(JSON.stringify(await timeInTurn(ways, rounds, 2)));
await comm.destroy();
