import type { Channel, LoadedProgram } from '@hcomm/base-comm/internal';
import type { Ccu, Mission } from '@hcomm/ccu/internal';
import {
  type CcuPreview,
  type CcuQuota,
  type CcuUsage,
  type CommunicatorCcu,
  type Engine,
  type Executable,
  HcclError,
  type Kernel,
  type KernelParameters,
  type LoadedKernel,
  type Program,
} from '@hcomm/plugin-api';
import type { Lane } from '../resource-mgr/channel-broker.js';
import {
  BoundProgram,
  type Resources,
  type Runnable,
  type Source,
} from '../resource-mgr/resources.js';
import { BoundKernel } from './bound-kernel.js';
import { ccuOf, ccuPackage } from './rank-ccu.js';

export interface CcuHost {
  readonly resources: Resources;
  readonly engine: Engine | undefined;
  /** The communicators of one rank share it. */
  readonly membership: { readonly config: { readonly ccuQuota?: Partial<CcuQuota> } };
}

const NO_ARGUMENTS: readonly number[] = [];

/** One communicator's missions. Each is one of its Threads, so that all engines keep one order. */
export class CcuAccess implements CommunicatorCcu {
  readonly counters = { compilations: 0, kernelLaunches: 0, straightLineLaunches: 0, fallbacks: 0 };
  readonly #missions = new Map<string, Mission>();
  /** What was in use when each source last found no room. */
  readonly #refused = new WeakMap<Source, CcuQuota>();

  constructor(
    private readonly host: CcuHost,
    private readonly checkAlive: () => void,
  ) {}

  /** Whether the communicator's engine runs microcode. */
  get available(): boolean {
    return this.host.resources.engine.runsMicrocode;
  }

  load<P extends KernelParameters>(
    kernel: Kernel<P>,
    neighbours: readonly number[] = [],
  ): LoadedKernel {
    this.checkAlive();
    const { resources } = this.host;
    const { compile, disassemble } = ccuPackage();
    // A record that is left over would let a wait of the next call pass early.
    const microcode = { ...compile(kernel), dropsEvents: neighbours.length > 0 };
    this.counters.compilations++;
    const channelOf = (peer: number): Channel =>
      resources.channel(neighbours.includes(peer) ? 'one-sided' : 'collective', peer);
    const expose: LoadedKernel['expose'] = (arrays) => {
      const withdrawals = neighbours.flatMap((peer) =>
        arrays.map((array, key) => resources.engine.expose(channelOf(peer), key, array)),
      );
      return () => withdrawals.forEach((withdraw) => withdraw());
    };
    const loaded = this.#mission('collective').load(microcode, channelOf);
    return new BoundKernel(loaded, () => disassemble(microcode), expose, this.counters);
  }

  loadFallback(program: Program): Executable {
    this.checkAlive();
    return Object.assign(this.host.resources.bind(program, 'collective'), { source: undefined });
  }

  /** A kernel as it is, or a program as straight-line microcode. Nothing if the CCU has no room. */
  runnableOf(executable: Runnable): Runnable | undefined {
    if (!(executable instanceof BoundProgram)) return executable;
    const { source, bytes } = executable;
    if (source && !executable.microcode && this.available) {
      const loaded = this.#loadStraightLine(source);
      executable.microcode = loaded && { ...loaded, bytes };
    }
    if (!executable.microcode) this.counters.fallbacks++;
    return executable.microcode;
  }

  #loadStraightLine(source: Source): LoadedProgram | undefined {
    try {
      if (!this.#mayFit(source)) return undefined;
      const loaded = this.#loadSource(source);
      return {
        launch: (...args) => (this.counters.straightLineLaunches++, loaded.launch(...args)),
        unload: () => loaded.unload(),
      };
    } catch (error) {
      if (error instanceof HcclError && error.code === 'HCCL_E_UNAVAIL') return undefined;
      throw error;
    }
  }

  preview(source: Kernel | Program, loaded?: Executable): CcuPreview {
    const { compile, disassemble, lower, needsOf } = ccuPackage();
    const microcode = 'steps' in source ? lower(source) : compile(source);
    const missions = this.#missions.has(keyOf('collective')) ? 0 : 1;
    const resident = (loaded as BoundProgram | undefined)?.microcode;
    return {
      listing: disassemble(microcode),
      shortage: resident ? undefined : this.#ccu.shortage({ ...needsOf(microcode), missions }),
    };
  }

  usage(): CcuUsage {
    const { quota, used } = this.#ccu;
    return { quota, used, ...this.counters };
  }

  close(): void {
    for (const mission of this.#missions.values()) mission.close();
  }

  get #ccu(): Ccu {
    const { membership } = this.host;
    return ccuOf(membership, membership.config.ccuQuota);
  }

  /** Another attempt is worth it only after something has been released. */
  #mayFit(source: Source): boolean {
    const { used } = this.#ccu;
    const before = this.#refused.get(source);
    this.#refused.set(source, used);
    return !before || used.instructions < before.instructions || used.missions < before.missions;
  }

  #loadSource({ code, lane, peer }: Source): LoadedProgram {
    const mission = this.#mission(lane, peer);
    if (!('steps' in code)) return mission.loadSequence(code, this.#channels(lane));
    const loaded = mission.load(ccuPackage().lower(code), this.#channels(lane));
    return {
      launch: (...args) => loaded.launch(NO_ARGUMENTS, ...args),
      unload: () => loaded.unload(),
    };
  }

  #mission(lane: Lane, peer?: number): Mission {
    const key = keyOf(lane, peer);
    const mission =
      this.#missions.get(key) ?? this.#ccu.openMission(this.host.resources.thread(lane, peer));
    this.#missions.set(key, mission);
    return mission;
  }

  #channels(lane: Lane): (peer: number) => Channel {
    return (peer) => this.host.resources.channel(lane, peer);
  }
}

const keyOf = (lane: Lane, peer = -1): string => `${lane} ${peer}`;
