import { createHash } from 'node:crypto';
import {
  allGather,
  allGatherObject,
  broadcastObject,
  type Communicator,
  type WireType,
} from '@hccl/ops';
import * as tf from '@tensorflow/tfjs';
import { refuse } from './errors.js';
import { broadcast } from './operators.js';
import { outlineOf, restore, settingsOf } from './optimizer-state.js';
import { ledgerOf } from './shard-ledger.js';

/** The data that each variable had when all ranks last held the same. An assignment changes it. */
const agreedData = new WeakMap<Communicator, WeakMap<tf.Tensor, object>>();

/** What all ranks know before a step. */
export interface Agreement {
  /** The samples of all ranks. */
  readonly samples: number;
  /** Some rank asks to stop. */
  readonly stop: boolean;
}

/** One rank's copy of the weights and the optimiser, which it keeps equal to rank 0's. */
export class Replica {
  readonly #agreed: WeakMap<tf.Tensor, object>;

  constructor(
    readonly comm: Communicator,
    readonly variables: readonly tf.Variable[],
    /** Asked each time, since a callback may replace it. */
    readonly optimizer: () => tf.Optimizer,
    /** Tells the calls of different models apart. */
    readonly label: string,
    /** The type in which gradients travel between hosts. */
    readonly wire?: WireType,
  ) {
    this.#agreed = agreedData.get(comm) ?? new WeakMap();
    agreedData.set(comm, this.#agreed);
  }

  /**
   * Collective. Adds up `samples`, and takes rank 0's state if any rank's has been changed since
   * the last step: by a resume, a new optimiser, or a callback that runs on one rank.
   */
  async agree(samples = 0, stop = false): Promise<Agreement> {
    const { comm, label } = this;
    const settings = settingsOf(outlineOf(this.optimizer(), []));
    const changed = this.changed().length > 0;
    // Backends round differently, so ranks that differ in them drift apart with every step.
    const digest = createHash('sha1').update(`${tf.getBackend()} ${this.#layout()} ${settings}`);
    const ledger = ledgerOf(comm);
    const own = [samples, +stop, +changed, +ledger.hasNews, digest.digest().readUIntLE(0, 6)];
    const all = await allGather(comm, Float64Array.from(own), { label });
    const [counts, stops, changes, news, digests] = own.map((_, field) =>
      all.filter((_, i) => i % own.length === field),
    );
    if (news.includes(1)) await ledger.compare(comm);
    if (changes.includes(1) || digests.some((each) => each !== digests[0]))
      await this.synchronize();
    return { samples: counts.reduce((sum, count) => sum + count), stop: stops.includes(1) };
  }

  /** Collective. Takes rank 0's state. Nothing changes until all of it has arrived. */
  async synchronize(): Promise<void> {
    const { comm, variables, label } = this;
    await this.#checkLayouts();
    const optimizer = this.optimizer();
    const own: tf.Tensor[] = [];
    const root = await broadcastObject(
      comm,
      {
        outline: outlineOf(optimizer, own)!,
        tensors: own.map(({ shape, dtype }) => ({ shape, dtype })),
      },
      { label },
    );
    const blanks = comm.rank === 0 ? [] : root.tensors.map((t) => tf.zeros(t.shape, t.dtype));
    const data = { weights: [...variables] as tf.Tensor[], state: comm.rank === 0 ? own : blanks };
    const received = await broadcast(comm, data, { label }).finally(() => tf.dispose(blanks));
    if (comm.rank > 0) {
      variables.forEach((variable, i) => variable.assign(received.weights[i]));
      restore(optimizer, root.outline, received.state);
    }
    tf.dispose(received);
    this.markAgreed();
  }

  /** The variables that were assigned since all ranks last held the same. */
  changed(): tf.Variable[] {
    return this.#state().filter((variable) => this.#agreed.get(variable) !== variable.dataId);
  }

  /** All ranks have just done the same to their state, but for the variables in `except`. */
  markAgreed(except: readonly tf.Variable[] = []): void {
    for (const variable of this.#state()) {
      if (!except.includes(variable)) this.#agreed.set(variable, variable.dataId);
    }
  }

  #state(): tf.Variable[] {
    const tensors: tf.Tensor[] = [];
    outlineOf(this.optimizer(), tensors);
    return [
      ...this.variables,
      ...tensors.filter((each): each is tf.Variable => each instanceof tf.Variable),
    ];
  }

  #layout(): string {
    const weights = this.variables.map(
      ({ trainable, dtype, shape }, i) =>
        `${trainable ? 'trainable' : 'frozen'} ${dtype} [${shape.join(', ')}] as weight ${i}`,
    );
    return [`the optimiser ${this.optimizer().constructor.name}`, ...weights].join('\n');
  }

  async #checkLayouts(): Promise<void> {
    const layouts = await allGatherObject(this.comm, this.#layout(), { label: this.label });
    const rank = layouts.findIndex((layout) => layout !== layouts[0]);
    if (rank < 0) return;
    const [first, other] = [0, rank].map((r) => [...layouts[r].split('\n'), 'no more weights']);
    const at = first.findIndex((line, i) => line !== other[i]);
    refuse(
      `The ranks train different models: rank 0 has ${first[at]}, but rank ${rank} has ${other[at]}. ` +
        'Build, freeze and compile alike on every rank.',
      [rank],
    );
  }
}
