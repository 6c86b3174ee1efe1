import { createHash } from 'node:crypto';
import {
  type Allocating,
  type AllocatingPart,
  type CommunicatorHandle,
  type Engine,
  type Growing,
  type GrowOptions,
  HcclError,
  type Launcher,
  type Messenger,
  type RankGraph,
  type SharedSettings,
  type WaitOptions,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { JobSpec } from '../bootstrap/job.js';
import { addressOf } from '../bootstrap/root-info.js';
import { abortedWait } from '../common/cancellable.js';
import { inOneProcess } from '../common/member.js';
import type { GroupSpec } from '../common/world.js';
import { ableToEncrypt, type Config } from '../config-mgr/config.js';
import type { Decision } from '../dfx/recovery/votes.js';
import type { Admissions } from '../growth/admissions.js';
import { Growth, type GrowthHost } from '../growth/grow.js';
import type { Invitation } from '../growth/protocol.js';
import { allocate, allocateInProcess } from '../resource-mgr/allocate.js';
import { foreignAddressWarning } from '../resource-mgr/links.js';
import { OperatorResources } from '../resource-mgr/operator-resources.js';
import { oversubscribedKernels, hostsShareMemory, ranksOnHost } from './layout.js';
import { joinJob, type Membership } from './membership.js';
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

export class Communicator implements CommunicatorHandle {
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
  /** A communicator has one successor, so that there is never a second group. */
  #succeeded: 'shrunk' | 'grown' | undefined;
  /** What an interrupted `grow` made. Other ranks may have gone on in it. */
  #prepared: Communicator | undefined;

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
  async start(signal?: AbortSignal, timeoutMs?: number): Promise<this> {
    const abort = (): void => this.abort(abortedWait('init()', signal!));
    const starting = this.#runtime.start(() => undefined, undefined, timeoutMs);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    await starting.finally(() => signal?.removeEventListener('abort', abort));
    const { error } = this.#runtime;
    if (!error) return this;
    await this.destroy().catch(() => undefined);
    throw error;
  }

  allocate(bytes: number): Allocating {
    return this.#allocateOnHost(bytes, false);
  }

  allocatePart(bytes: number): AllocatingPart {
    const { threadPeers } = this.#runtime;
    return threadPeers && bytes > 0 ? allocateInProcess(bytes, threadPeers) : this.allocate(bytes);
  }

  allocateMapped(bytes: number): Allocating {
    return this.#allocateOnHost(bytes, true);
  }

  #allocateOnHost(bytes: number, mapsPeers: boolean): Allocating {
    const { directory, membership } = this.#runtime;
    const { registersArrays } = membership.config.channels;
    const sharers = directory.spec.localRanks.filter((rank) => directory.member(rank).sharesMemory);
    return allocate(bytes, directory.spec.id, this.rank, sharers, registersArrays, mapsPeers);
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

  grow(options: GrowOptions = {}): Growing<Communicator> {
    this.#checkSuccession('grow');
    const { directory, membership } = this.#runtime;
    const { config, admissions } = membership;
    const host: GrowthHost<Communicator> = {
      directory,
      config,
      admissions,
      warn: (message) => membership.log('warn', message),
      enter: (invitation, signal) => enterGrown(invitation, config, admissions, signal),
      discard,
      check: () => this.#checkSuccession('grow'),
      prepare: (grown) => (this.#prepared = grown),
      commit: () => {
        this.#prepared = undefined;
        this.#succeeded = 'grown';
        this.#runtime.noteGrown();
      },
    };
    return new Growth(host, options).run();
  }

  abort(reason?: unknown): void {
    this.#runtime.abort(reason);
  }

  destroy(): Promise<void> {
    this.#dropPrepared();
    return this.#runtime.destroy();
  }

  #dropPrepared(): void {
    if (this.#prepared) discard(this.#prepared);
    this.#prepared = undefined;
  }

  #checkSuccession(call: 'shrink' | 'grow'): void {
    if (!this.destroyed && !this.#succeeded) return;
    const problem = this.destroyed
      ? `is destroyed. Call ${call}() before destroy()`
      : `has been ${this.#succeeded} already. Call ${call}() on the communicator that this gave`;
    refuse(`The communicator ${JSON.stringify(this.name)} ${problem}.`);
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
    this.#checkSuccession('shrink');
    this.#succeeded = 'shrunk';
    if (runtime.error) runtime.noteDelivered(runtime.error);
    let decided = false;
    const then = (decision: Decision): Promise<Communicator> => {
      decided = true;
      if (decision.grown) return this.#shrinkGrown(options, earlier);
      this.#dropPrepared();
      return this.#startShrunk(decision, options, earlier);
    };
    const prepared = this.#prepared !== undefined;
    return runtime.agreeOnSurvivors(options, prepared, then).catch((error: unknown) => {
      if (!decided) this.#succeeded = undefined;
      throw this.destroyed && !decided ? destroyedMeanwhile() : error;
    });
  }

  #shrinkGrown(options: WaitOptions, earlier: Origin): Promise<Communicator> {
    const grown = this.#prepared;
    if (!grown) throw destroyedMeanwhile();
    const parentRanks = grown.parentRanks!.map((rank) => earlier.parentRanks?.[rank] ?? rank);
    // Every rank has reached the call of `grow`, so it has finished those before.
    const lastCommonCall = earlier.lastCommonCall ?? this.#runtime.recorder.finished;
    return grown
      .#shrink(options, { parentRanks, lastCommonCall })
      .finally(() => this.#dropPrepared());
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

/** Gives up a communicator that the user has never seen. */
export function discard(communicator: Communicator): void {
  communicator.destroy().catch(() => undefined);
}

/** Takes this rank's place in the communicator that `grow` makes. */
export function enterGrown(
  { root, rank, size, oldSize, name, lostPlanes, timeoutMs }: Invitation,
  config: Config,
  admissions: Admissions,
  signal: AbortSignal,
): Promise<Communicator> {
  const bootstrap = addressOf({ ...root, secret: admissions.point.credentials.secret }, config);
  const job = { rank, size, bootstrap, servesBootstrap: false, table: undefined, timeoutMs };
  const parentRanks = Array.from({ length: size }, (_, each) => (each < oldSize ? each : -1));
  return enterJob(job, config, admissions, { name, signal, lostPlanes, parentRanks });
}

interface Entry extends Origin {
  readonly name?: string;
  readonly signal?: AbortSignal;
  readonly lostPlanes?: readonly number[];
}

/** Meets the job's other ranks, and resolves to the communicator of all. */
export async function enterJob(
  job: JobSpec,
  given: Config,
  admissions: Admissions,
  { name = 'world', signal, lostPlanes = [], parentRanks }: Entry,
): Promise<Communicator> {
  const leavesHost = job.bootstrap?.loopback === false;
  const config = ableToEncrypt(given, process.env, leavesHost);
  const membership = await joinJob(job, config, admissions, signal);
  const { members } = membership.world;
  // Threads lose little.
  const loses = members.some((each) => members.length > 1 && !inOneProcess(each, members[0]));
  if (config.addonProblem && loses && !warnedOfAddon) {
    warnedOfAddon = true;
    membership.log(
      'warn',
      `Using the slower CPU_TS engine, which has no Sync calls between processes, because ${config.addonProblem}. ` +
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
  const group = { id: world.id, name, rank: job.rank, worldRanks, lostPlanes };
  const rankGraph = membership.rankGraph(lostPlanes);
  const communicator = new Communicator(membership, rankGraph, group, undefined, { parentRanks });
  return communicator.start(signal, job.timeoutMs);
}
