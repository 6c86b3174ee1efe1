import {
  allGather as allGatherArrays,
  broadcastObject,
  type Communicator,
  type WireType,
} from '@hccl/ops';
import type { Tree } from '@hccl/ops/framework';
import { type Array as JaxArray, jit, numpy as np, tree } from '@jax-js/jax';
import { ARRAYS } from './arrays.js';
import { FlatLayout, refuse } from './flat-layout.js';
import { allGather, allReduce, broadcast, reduceScatter, scatter } from './operators.js';

/** Everything that Adam has learnt besides the parameters. It suits any number of ranks. */
export interface AdamState<Params> {
  /** The steps taken. */
  readonly step: number;
  /** The moving mean of the gradients. */
  readonly mu: Params;
  /** The moving mean of their squares. */
  readonly nu: Params;
}

/** The options of {@link shardedAdam}. They must be the same on all ranks, but for `state`. */
export interface ShardedAdamOptions<Params> {
  /** A number, or a function of the steps taken. */
  readonly learningRate: number | ((step: number) => number);
  /** The decay of `mu`. 0.9 by default. */
  readonly b1?: number;
  /** The decay of `nu`. 0.999 by default. */
  readonly b2?: number;
  /** Added to the root of `nu`. 1e-8 by default. */
  readonly eps?: number;
  /** Decoupled, as in AdamW. 0 by default. */
  readonly weightDecay?: number;
  /** Scales the job's gradient down to this norm, taken over all parameters. */
  readonly clipNorm?: number;
  /** The type in which gradients travel between hosts. Parameters stay exact. */
  readonly wire?: WireType;
  /** To resume from. Only rank 0's is read. */
  readonly state?: AdamState<Params>;
}

/** Adam, of whose state and work each rank has one part. */
export interface ShardedAdam<Params> {
  /** New references to the present parameters, which are the same on all ranks. */
  params(): Params;
  /**
   * Collective. Takes ownership of the gradients of the mean loss of this rank's `samples`, which may
   * be 0. Resolves to the norm of the job's gradient before clipping. If it rejects, nothing changed.
   */
  step(gradients: Params, options: { readonly samples: number }): Promise<number>;
  /** Collective. The whole state, on every rank, for a checkpoint. */
  state(): Promise<AdamState<Params>>;
  /** Frees its arrays. */
  dispose(): void;
}

type Settings = Required<Omit<ShardedAdamOptions<never>, 'state' | 'wire'>> & { wire?: WireType };

/** One rank's block of the flat vectors. */
type Shard = { readonly params: JaxArray; readonly mu: JaxArray; readonly nu: JaxArray };

const DEFAULTS = { b1: 0.9, b2: 0.999, eps: 1e-8, weightDecay: 0, clipNorm: Infinity };
const call = 'shardedAdam';

/**
 * Collective. An optimiser in the manner of ZeRO: each step reduces the gradients by `reduceScatter`,
 * updates one block on each rank, and joins the blocks by `allGather`. It takes ownership of `params`
 * and `state`, and starts from rank 0's.
 */
export function shardedAdam<Params extends Tree<JaxArray>>(
  comm: Communicator,
  params: Params,
  options: ShardedAdamOptions<NoInfer<Params>>,
): Promise<ShardedAdam<Params>> {
  return together(comm, async () => {
    const { state, wire, ...given } = { ...options };
    const settings = { ...settingsOf(given), wire };
    const layout = new FlatLayout(call, params, comm.size);
    const label = labelOf(settings);
    // As a pytree, so that ranks compare its paths and shapes.
    const flat = layout.flatten(call, await broadcast(comm, params, { label }));
    const step = await broadcastObject(comm, state?.step ?? 0);
    if (!Number.isSafeInteger(step) || step < 0)
      refuse(`${call}: state.step is not a whole number.`);
    const [mu, nu] = [state?.mu, state?.nu].map((moment) =>
      state
        ? layout.flatten(`${call}, in state`, moment!)
        : np.zeros([layout.length], { device: flat.device }),
    );
    const shard = await scatter(comm, { params: flat.ref, mu, nu });
    return new Optimizer(comm, settings, layout, layout.unflatten(flat), shard, step);
  });
}

function settingsOf(given: Partial<Settings>): Settings {
  const settings: Record<string, unknown> = { ...DEFAULTS, learningRate: undefined };
  for (const [key, value] of Object.entries(given)) {
    if (!(key in settings)) refuse(`${call}: there is no option ${JSON.stringify(key)}.`);
    settings[key] = value ?? settings[key];
  }
  for (const [key, value] of Object.entries(settings)) {
    if (key === 'learningRate' && typeof value === 'function') continue;
    const below = key === 'b1' || key === 'b2' ? 1 : undefined;
    if (typeof value === 'number' && value >= 0 && !(value >= below!)) continue;
    refuse(`${call}: ${key} must be a number of 0 or more${below ? ', below 1' : ''}.`);
  }
  return settings as Settings;
}

const labelOf = ({ b1, b2, eps, weightDecay, clipNorm }: Settings): string =>
  `adam(${[b1, b2, eps, weightDecay, clipNorm].join(', ')})`;

/** Runs this rank's part of something collective. If that throws, no other rank is left waiting. */
async function together<T>(comm: Communicator, part: () => Promise<T>): Promise<T> {
  if (typeof comm?.abort !== 'function')
    refuse(`${call}: the first argument must be a communicator.`);
  try {
    return await part();
  } catch (error) {
    if (comm.size > 1 && !comm.signal.aborted) comm.abort(error);
    throw error;
  }
}

const squaredNorm = jit((gradient: JaxArray) => np.sum(np.square(gradient)));

/** `factors` are the clipping factor, the learning rate and the two corrections of bias. */
function update(
  { b1, b2, eps, weightDecay }: Settings,
  old: Shard,
  gradient: JaxArray,
  factors: JaxArray[],
): Shard {
  const [clip, rate, muScale, nuScale] = factors;
  const clipped = gradient.mul(clip);
  const mu = old.mu.mul(b1).add(clipped.ref.mul(1 - b1));
  const nu = old.nu.mul(b2).add(np.square(clipped).mul(1 - b2));
  const direction = mu.ref.mul(muScale).div(np.sqrt(nu.ref.mul(nuScale)).add(eps));
  return {
    params: old.params.ref.sub(direction.add(old.params.mul(weightDecay)).mul(rate)),
    mu,
    nu,
  };
}

class Optimizer<Params extends Tree<JaxArray>> implements ShardedAdam<Params> {
  readonly #update;
  #stepping = false;

  constructor(
    private readonly comm: Communicator,
    private readonly settings: Settings,
    private readonly layout: FlatLayout<Params>,
    private current: Params,
    private shard: Shard,
    private steps: number,
  ) {
    this.#update = jit((old: Shard, gradient: JaxArray, factors: JaxArray[]) =>
      update(settings, old, gradient, factors),
    );
  }

  params(): Params {
    return tree.ref(this.current as never);
  }

  step(gradients: Params, options: { readonly samples: number }): Promise<number> {
    return together(this.comm, async () => {
      let flat: JaxArray;
      try {
        if (this.#stepping) refuse('step: the last step has not ended. Await it.');
        if (!Number.isFinite(options?.samples) || options.samples < 0) {
          refuse("step: the option samples must be the number of this rank's samples.");
        }
        flat = this.layout.flatten('step', gradients);
      } catch (error) {
        ARRAYS.consume!(gradients);
        throw error;
      }
      this.#stepping = true;
      return this.#step(flat, options.samples).finally(() => {
        this.#stepping = false;
        flat.dispose();
      });
    });
  }

  async state(): Promise<AdamState<Params>> {
    const { shard, steps, layout } = this;
    const { mu, nu } = await allGather(this.comm, { mu: shard.mu.ref, nu: shard.nu.ref });
    return { step: steps, mu: layout.unflatten(mu), nu: layout.unflatten(nu) };
  }

  dispose(): void {
    tree.dispose([this.current, this.shard] as never);
    this.#update.dispose();
    this.layout.dispose();
  }

  /** It only borrows `flat`. */
  async #step(flat: JaxArray, samples: number): Promise<number> {
    const { comm, settings, steps } = this;
    const { learningRate, b1, b2, clipNorm } = settings;
    const { device } = flat;
    const scalar = (value: number): JaxArray =>
      np.array(Float32Array.of(value), { shape: [], device });
    const rate = typeof learningRate === 'number' ? learningRate : learningRate(steps);
    if (!Number.isFinite(rate)) refuse(`step: the learning rate of step ${steps} is ${rate}.`);
    const label = `step ${steps} at a rate of ${Math.fround(rate)}`;
    const counts = await allGatherArrays(comm, Float64Array.of(samples), { label });
    const total = counts.reduce((sum, count) => sum + count);
    if (total === 0) return 0;

    // The mean over no samples is NaN, which a factor of 0 would not remove.
    const own =
      samples > 0 ? flat.ref.mul(scalar(samples / total)) : np.zeros(flat.shape, { device });
    const gradient = await reduceScatter(comm, own, { wire: settings.wire });
    try {
      const sum = await allReduce(comm, squaredNorm(gradient.ref));
      const norm = Math.sqrt((await sum.jsAsync()) as number);
      const factors = [
        norm > clipNorm ? clipNorm / norm : 1,
        rate,
        1 / (1 - b1 ** (steps + 1)),
        1 / (1 - b2 ** (steps + 1)),
      ];
      const shard = this.#update(tree.ref(this.shard), gradient.ref, factors.map(scalar));
      const joined = await allGather(comm, shard.params.ref).catch((error: unknown) => {
        tree.dispose(shard);
        throw error;
      });
      tree.dispose([this.current, this.shard] as never);
      [this.current, this.shard, this.steps] = [this.layout.unflatten(joined), shard, steps + 1];
      return norm;
    } finally {
      gradient.dispose();
    }
  }
}
