import { createHash } from 'node:crypto';
import {
  type Allocating,
  type CommunicatorConfig,
  type CommunicatorHandle,
  type Engine,
  HcclError,
  type Launcher,
  type Messenger,
  type RankGraph,
  type SharedSettings,
  type WaitOptions,
} from '@hcomm/plugin-api';
import { checkConfig, refuse } from '@hcomm/plugin-api/internal';
import { findJob } from '../bootstrap/job.js';
import type { GroupSpec } from '../common/world.js';
import { ableToEncrypt, readConfig } from '../config-mgr/config.js';
import type { Decision } from '../dfx/recovery/votes.js';
import { allocate } from '../resource-mgr/allocate.js';
import { foreignAddressWarning } from '../resource-mgr/links.js';
import { OperatorResources } from '../resource-mgr/operator-resources.js';
import { oversubscribedKernels, hostsShareMemory, ranksOnHost } from './layout.js';
import { abortedWait, joinJob, type Membership } from './membership.js';
import { Runtime } from './runtime.js';

interface Origin {
  readonly parentRanks?: readonly number[];
  readonly lastCommonCall?: number;
}

const KEYS_KEPT = 1024;

const destroyedMeanwhile = (): HcclError =>
  new HcclError(
    'HCCL_E_UNAVAIL',
    'The communicator was destroyed during shrink(). Await it first.',
  );

class Communicator implements CommunicatorHandle {
  readonly name: string;
  readonly rank: number;
  readonly size: number;
  readonly localRank: number;
  readonly localSize: number;
  readonly settings: SharedSettings;
  readonly engine: Engine | undefined;
  readonly launcher: Launcher;
  readonly messenger: Messenger;
  readonly resources: OperatorResources;
  readonly parentRanks: readonly number[] | undefined;
  readonly lastCommonCall: number | undefined;
  readonly #runtime: Runtime;
  readonly #recentKeys = new Set<string>();
  #shrinking = false;

  constructor(
    membership: Membership,
    readonly rankGraph: RankGraph,
    group: Omit<GroupSpec, 'localRanks'>,
    parent?: Runtime,
    origin: Origin = {},
  ) {
    const { config, world } = membership;
    const members = group.worldRanks.map((rank) => world.members[rank]);
    const localRanks = ranksOnHost(rankGraph, members, group.rank);
    const oversubscribed = oversubscribedKernels(world.members);
    ({ name: this.name, rank: this.rank } = group);
    ({ parentRanks: this.parentRanks, lastCommonCall: this.lastCommonCall } = origin);
    this.size = members.length;
    this.localRank = localRanks.indexOf(group.rank);
    this.localSize = localRanks.length;
    this.engine = config.engine;
    this.settings = {
      // The other half is for the channels' rings.
      scratchBytes: world.bufferBytes / 2,
      strict: config.strict,
      algo: config.algo,
      tuning: world.tuning,
      oversubscribed: members.some(({ kernel }) => oversubscribed.has(kernel)),
      sharedMemory: hostsShareMemory(rankGraph, members),
    };
    this.#runtime = new Runtime(membership, { ...group, localRanks }, rankGraph, parent);
    this.launcher = this.#runtime.launcher;
    this.messenger = this.#runtime.messenger;
    this.resources = new OperatorResources(this.#runtime.resources);
  }

  get signal(): AbortSignal {
    return this.#runtime.signal;
  }

  get destroyed(): boolean {
    return this.#runtime.destroyed;
  }

  get calls(): number {
    return this.#runtime.recorder.started;
  }

  /** A communicator that failed while it was starting is of no use to anyone. */
  async start(signal?: AbortSignal): Promise<this> {
    const abort = (): void => this.abort(abortedWait('init()', signal!));
    const starting = this.#runtime.start(() => undefined);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    await starting.finally(() => signal?.removeEventListener('abort', abort));
    const { error } = this.#runtime;
    if (!error) return this;
    await this.destroy().catch(() => undefined);
    throw error;
  }

  allocate(bytes: number): Allocating {
    const { directory, membership } = this.#runtime;
    const { registersArrays } = membership.config.channels;
    const sharers = directory.spec.localRanks.filter((rank) => directory.member(rank).sharesMemory);
    return allocate(bytes, directory.spec.id, this.rank, sharers, registersArrays);
  }

  async derive(key: string, ranks: readonly number[]): Promise<Communicator> {
    this.launcher.checkAlive();
    this.#checkMembers(ranks);
    this.#takeKey(key);
    const { lostPlanes } = this.#runtime.directory.spec;
    return this.#child(key, ranks, lostPlanes, this.#runtime, { parentRanks: ranks }).start();
  }

  shrink(options: WaitOptions = {}): Promise<Communicator> {
    return this.#shrink(options, {});
  }

  abort(reason?: unknown): void {
    this.#runtime.abort(reason);
  }

  destroy(): Promise<void> {
    return this.#runtime.destroy();
  }

  #checkMembers(ranks: readonly number[]): void {
    const valid = (rank: number): boolean =>
      Number.isInteger(rank) && rank >= 0 && rank < this.size;
    const listed = Array.isArray(ranks) && ranks.every(valid) ? new Set(ranks) : undefined;
    if (listed?.has(this.rank) && listed.size === ranks.length) return;
    const expected = `different ranks from 0 to ${this.size - 1}, with this one (${this.rank})`;
    refuse(`derive: ranks must list ${expected}.`);
  }

  /** Peers would take a second communicator of one key for the first. */
  #takeKey(key: string): void {
    const keys = this.#recentKeys;
    if (keys.has(key)) {
      refuse(
        `derive: the key ${JSON.stringify(key)} has been used. Give each communicator its own.`,
      );
    }
    if (keys.add(key).size > KEYS_KEPT) keys.delete(keys.values().next().value!);
  }

  /** `earlier` is how this one came from the communicator that the user is shrinking. */
  async #shrink(options: WaitOptions, earlier: Origin): Promise<Communicator> {
    const runtime = this.#runtime;
    const { timeoutMs = runtime.membership.config.connectTimeoutMs, signal } = options;
    if (this.destroyed || this.#shrinking) {
      const problem = this.destroyed
        ? 'is destroyed. Call shrink() before destroy()'
        : 'has been shrunk already. Shrink the communicator that this gave';
      refuse(`The communicator ${JSON.stringify(this.name)} ${problem}.`);
    }
    this.#shrinking = true;
    if (runtime.error) runtime.noteDelivered(runtime.error);
    let decided = false;
    const then = (decision: Decision): Promise<Communicator> => {
      decided = true;
      return this.#startShrunk(decision, options, earlier);
    };
    return runtime.agreeOnSurvivors(timeoutMs, signal, then).catch((error: unknown) => {
      this.#shrinking = decided;
      throw this.destroyed && !decided ? destroyedMeanwhile() : error;
    });
  }

  /** It awaits nothing: a Sync call on another communicator may wait for a rank that waits for this. */
  #startShrunk(decision: Decision, options: WaitOptions, earlier: Origin): Promise<Communicator> {
    const { ranks, lostPlanes, lastCommonCall } = decision;
    if (this.destroyed) throw destroyedMeanwhile();
    const origin = {
      parentRanks: ranks.map((rank) => earlier.parentRanks?.[rank] ?? rank),
      lastCommonCall: earlier.lastCommonCall ?? lastCommonCall,
    };
    const next = this.#child('shrunk', ranks, lostPlanes, undefined, origin);
    const started = (): Communicator | Promise<Communicator> =>
      // Another rank may have died meanwhile.
      next.#runtime.error ? next.#shrink(options, origin).finally(() => next.destroy()) : next;
    return next.#runtime.start(started, this.#runtime);
  }

  #child(
    key: string,
    ranks: readonly number[],
    lostPlanes: readonly number[],
    parent: Runtime | undefined,
    origin: Origin,
  ): Communicator {
    const { membership, directory } = this.#runtime;
    const { id, name, worldRanks } = directory.spec;
    const group = {
      id: createHash('sha256').update(`${id}/${key}`).digest('hex').slice(0, 24),
      name: `${name}/${key}`,
      rank: ranks.indexOf(this.rank),
      worldRanks: ranks.map((rank) => worldRanks[rank]),
      lostPlanes,
    };
    const rankGraph =
      lostPlanes.length > directory.spec.lostPlanes.length
        ? membership.rankGraph(lostPlanes).subgraph(group.worldRanks)
        : this.rankGraph.subgraph(ranks);
    return new Communicator(membership, rankGraph, group, parent, origin);
  }
}

let warnedOfAddon = false;

/**
 * Joins a job, and resolves when all its ranks have. It finds them from `options`, or else from the
 * launcher's variables. A process that was started alone is rank 0 of 1.
 */
export async function createCommunicator(
  options: CommunicatorConfig = {},
): Promise<CommunicatorHandle> {
  checkConfig('createCommunicator', options);
  const given = readConfig(process.env, options);
  const job = await findJob(process.env, options, given);
  const leavesHost = job.bootstrap?.loopback === false;
  const config = ableToEncrypt(given, process.env, leavesHost);
  const membership = await joinJob(job, config, options.signal);
  if (config.addonProblem && !warnedOfAddon) {
    warnedOfAddon = true;
    membership.log(
      'warn',
      `Using the slower CPU_TS engine, which has no Sync calls, because ${config.addonProblem}. ` +
        'HCCL_NATIVE=0 silences this.',
    );
  }
  const { world } = membership;
  if (job.rank === 0) {
    const foreign =
      leavesHost && job.table && foreignAddressWarning(job.table.graph, world.members);
    for (const warning of [world.tuningWarning, foreign])
      if (warning) membership.log('warn', warning);
  }
  const worldRanks = [...world.members.keys()];
  const group = {
    id: world.id,
    name: options.name ?? 'world',
    rank: job.rank,
    worldRanks,
    lostPlanes: [],
  };
  return new Communicator(membership, membership.rankGraph([]), group).start(options.signal);
}
