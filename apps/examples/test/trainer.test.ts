import { allReduce, initAll } from '@hccl/ops';
import { expect, test } from 'vitest';
import { random } from '../src/matrix.js';
import { PIXELS } from '../src/mnist/digits.js';
import { Network } from '../src/mnist/network.js';
import { Trainer } from '../src/mnist/trainer.js';

const NO_DIGITS = { training: [], heldOut: [] };

// A kill only rarely lands between two ranks' ends of one AllReduce, so this sets that state up.
test('survivors at different steps agree on the furthest step and its weights', async () => {
  const comms = await initAll(3);
  const held = comms.map(({ rank }): readonly Float32Array[] => [
    Float32Array.of(rank, rank + 0.5),
  ]);
  const trainers = [41, 42, 41].map((step, rank) => {
    const network: Partial<Network> = {
      getWeights: () => held[rank].map((layer) => layer.slice()),
      setWeights: (weights) => void (held[rank] = weights),
    };
    return Object.assign(new Trainer(network as Network, NO_DIGITS, 0), { step });
  });

  await Promise.all(trainers.map((trainer, rank) => trainer.agree(comms[rank])));
  await Promise.all(comms.map((comm) => comm.destroy()));

  expect(trainers.map(({ step }) => step)).toEqual([42, 42, 42]);
  expect(held.map(([layer]) => [...layer])).toEqual(Array(3).fill([1, 1.5]));
});

test('a bucket is reduced while the thread is busy with the next', async ({ skip }) => {
  const [comm, other] = await initAll(2);
  if (comm.engine === 'CPU_TS') skip('CPU_TS needs the event loop');
  const bucket = new Float32Array(100_000).fill(1);
  const pending: Promise<unknown>[] = [];
  let seenMeanwhile = 0;
  const network: Partial<Network> = {
    backpropagate(_digits, _scale, onGradient) {
      onGradient(bucket, 0);
      // The other rank comes late, so the call above cannot have ended by itself.
      pending.push(allReduce(other, new Float32Array(bucket.length).fill(2)));
      const deadline = Date.now() + 30_000;
      while (bucket.includes(1) && Date.now() < deadline);
      seenMeanwhile = bucket[0];
      pending.push(allReduce(other, Float32Array.of(0.25)));
      return 0.5;
    },
    applyGradients() {},
  };

  expect(await new Trainer(network as Network, NO_DIGITS, 0).trainStep(comm)).toBe(0.75);
  await Promise.all(pending);
  await Promise.all([comm.destroy(), other.destroy()]);
  expect(seenMeanwhile).toBe(3);
});

test("each layer's gradient is the slope of the loss", async () => {
  const network = await Network.create(1);
  const digits = [3, 7, 1].map((label) => ({ label, pixels: random(PIXELS, label) }));
  const start = network.getWeights();
  const gradients: Float32Array[] = [];
  network.backpropagate(digits, 0.5, (gradient, layer) => void (gradients[layer] = gradient));
  expect(gradients).toHaveLength(3);

  for (const [layer, gradient] of gradients.entries()) {
    const lossAfter = (step: number): number => {
      network.setWeights(
        start.with(
          layer,
          start[layer].map((w, i) => w + step * gradient[i]),
        ),
      );
      return network.backpropagate(digits, 0.5, () => {});
    };
    const slope = (lossAfter(1e-4) - lossAfter(-1e-4)) / 2e-4;
    expect(slope / gradient.reduce((sum, g) => sum + g * g, 0)).toBeCloseTo(1, 1);
  }
});
