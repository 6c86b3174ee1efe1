import { allGather, allReduce, broadcast, type Communicator } from '@hccl/ops';
import { batchAt, type Digit, type Digits } from './digits.js';
import type { Network } from './network.js';

/**
 * Data-parallel training. The network and the step change only after all of a step's
 * collectives have succeeded, so a rank that fails midway leaves every survivor with a whole, if
 * older, state.
 */
export class Trainer {
  /** Steps finished. */
  step = 0;

  constructor(
    private readonly network: Network,
    private readonly digits: Digits,
    private readonly batchSize: number,
  ) {}

  /** All ranks take the step and weights of the one that got furthest. */
  async agree(comm: Communicator): Promise<void> {
    const steps = await allGather(comm, Int32Array.of(this.step));
    const furthest = Math.max(...steps);
    const weights = this.network.getWeights();
    await broadcast(comm, weights, { root: steps.indexOf(furthest) });
    this.network.setWeights(weights);
    this.step = furthest;
  }

  /** Each rank works on its share of one batch. Gives the batch's mean loss. */
  async trainStep(comm: Communicator): Promise<number> {
    const share = shareOf(batchAt(this.digits.training, this.step, this.batchSize), comm);
    // A layer's gradient is one bucket. Nothing is awaited yet, so the bucket is reduced in the
    // background while this thread computes the next.
    const buckets: Promise<Float32Array>[] = [];
    const ownLoss = this.network.backpropagate(share, 1 / this.batchSize, (gradient, layer) => {
      buckets[layer] = allReduce(comm, gradient);
    });
    const [loss, ...gradients] = await Promise.all([
      allReduce(comm, Float32Array.of(ownLoss)),
      ...buckets,
    ]);
    this.network.applyGradients(gradients);
    this.step++;
    return loss[0];
  }

  /** The fraction of the held-out digits that the network reads correctly. */
  async accuracy(comm: Communicator): Promise<number> {
    const { heldOut } = this.digits;
    const correct = Int32Array.of(this.network.countCorrect(shareOf(heldOut, comm)));
    await allReduce(comm, correct);
    return correct[0] / heldOut.length;
  }
}

function shareOf(digits: readonly Digit[], { rank, size }: Communicator): Digit[] {
  return digits.filter((_, index) => index % size === rank);
}
