import { initAll } from '@hccl/ops';
import { expect, test } from 'vitest';
import type { Arrays, Network } from '../src/mnist/network.js';
import { Trainer } from '../src/mnist/trainer.js';

// A kill only rarely lands between two ranks' ends of one AllReduce, so this sets that state up.
test('survivors at different steps agree on the furthest step and its weights', async () => {
  const comms = await initAll(3);
  const held: Arrays[] = comms.map(({ rank }) => ({ layer: Float32Array.of(rank, rank + 0.5) }));
  const trainers = [41, 42, 41].map((step, rank) => {
    const network = {
      getWeights: () => structuredClone(held[rank]),
      setWeights: (weights: Arrays) => void (held[rank] = weights),
    };
    return Object.assign(new Trainer(network as Network, { training: [], heldOut: [] }), { step });
  });

  await Promise.all(trainers.map((trainer, rank) => trainer.agree(comms[rank])));
  await Promise.all(comms.map((comm) => comm.destroy()));

  expect(trainers.map(({ step }) => step)).toEqual([42, 42, 42]);
  expect(held.map(({ layer }) => [...layer])).toEqual(Array(3).fill([1, 1.5]));
});
