import {
  type CommunicatorConfig,
  type CommunicatorHandle,
  HcclError,
  type HcommPlugin,
  type RootInfoOptions,
} from '@hcomm/plugin-api';
import {
  checkConfig,
  checkKeys,
  checkOneOf,
  checkText,
  checkWhole,
  CONFIG_OPTIONS,
  MAX_RANKS,
  refuse,
  show,
} from '@hcomm/plugin-api/internal';
import { algoSettingOf } from '../built-in/plan.js';
import { reportingJoin } from '../launch/join-report.js';
import { warnOfUnknownOperators } from '../tuning/unknown-operators.js';
import { Communicator } from './communicator.js';
import { loadPlugin, type PluginSource } from './plugin.js';

/** The option that chooses what runs the programs. */
export interface PluginOption {
  /** The hcomm implementation. By default `@hcomm/coll-comm-mgr`. */
  readonly plugin?: PluginSource;
}

/** The options of {@link init}. */
export interface InitOptions extends CommunicatorConfig, PluginOption {
  /** Waits until a running job admits this rank with `comm.grow()`, as `HCCL_JOIN=1`. */
  readonly join?: boolean;
}

/** The options of {@link initAll}. */
export type InitAllOptions = Omit<InitOptions, 'rank' | 'size' | 'rootInfo' | 'join'>;

/** The options of {@link createRootInfo}. */
export interface CreateRootInfoOptions extends RootInfoOptions, PluginOption {}

const INIT_OPTIONS = [...CONFIG_OPTIONS, 'plugin', 'join'];
const INIT_ALL_OPTIONS = INIT_OPTIONS.filter(
  (name) => !['rank', 'size', 'rootInfo', 'join'].includes(name),
);
const ROOT_INFO_OPTIONS = new Set(['address', 'plugin']);

/** The communicator that this thread made from its launcher's variables, or that it is making. */
const FROM_LAUNCHER = Symbol.for('hccl.ops.from-launcher');
const thread = globalThis as unknown as Record<symbol, { readonly destroyed: boolean } | undefined>;

function checkOptions(call: string, options: InitOptions, known: readonly string[]): void {
  checkConfig(call, options, known);
  const { algo = process.env.HCCL_ALGO?.trim() } = options;
  if (algo) algoSettingOf(algo);
}

async function join(plugin: HcommPlugin, config: CommunicatorConfig): Promise<CommunicatorHandle> {
  const handle = await plugin.createCommunicator(config);
  if (handle.rank === 0 && handle.settings.tuning) warnOfUnknownOperators(handle.settings.tuning);
  return handle;
}

/** The variable is not meant for the children of a rank, which notes it as part of its own job. */
function joinsByVariable(): boolean {
  const { HCCL_JOIN = '', HCCL_OUTER_JOB } = process.env;
  if (!/^[01]?$/.test(HCCL_JOIN)) refuse(`HCCL_JOIN is ${show(HCCL_JOIN)}; expected 0 or 1.`);
  return HCCL_JOIN === '1' && !new URLSearchParams(HCCL_OUTER_JOB).has('HCCL_JOIN');
}

function joinLater(plugin: HcommPlugin, config: CommunicatorConfig): Promise<CommunicatorHandle> {
  if (plugin.joinCommunicator) return reportingJoin(() => plugin.joinCommunicator!(config));
  const message = 'This hcomm plugin cannot join a running job. Upgrade it.';
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
}

/**
 * Joins a job, and resolves when all its ranks have. Without options it reads the launcher's
 * variables. A process that was started alone, or by a rank whose communicator lives, is rank 0
 * of 1. Variables that suggest a larger job but do not describe it are refused.
 *
 * @example
 * ```ts
 * const comm = await init();
 * console.log(`rank ${comm.rank} of ${comm.size}`);
 * await comm.destroy();
 * ```
 */
export async function init(options: InitOptions = {}): Promise<Communicator> {
  checkOptions('init', options, INIT_OPTIONS);
  checkOneOf('init', 'join', options.join, [true, false]);
  const explicit = (options.rank ?? options.size ?? options.rootInfo) !== undefined;
  const { plugin: source, join: later = !explicit && joinsByVariable(), ...config } = options;
  const create = async (): Promise<[CommunicatorHandle, HcommPlugin]> => {
    const plugin = await loadPlugin(source);
    return [await (later ? joinLater : join)(plugin, config), plugin];
  };
  if (explicit) return new Communicator(...(await create()));

  if (thread[FROM_LAUNCHER]?.destroyed === false) {
    refuse(
      'init() has been called already. Share that communicator, call its dup(), or destroy() it first.',
    );
  }
  thread[FROM_LAUNCHER] = { destroyed: false };
  try {
    const [handle, plugin] = await create();
    return new Communicator((thread[FROM_LAUNCHER] = handle), plugin);
  } catch (error) {
    thread[FROM_LAUNCHER] = undefined;
    throw error;
  }
}

function rootInfoFrom(plugin: HcommPlugin, options: RootInfoOptions): Promise<string> {
  if (plugin.createRootInfo) return plugin.createRootInfo(options);
  const message =
    'This hcomm plugin has no createRootInfo. Start the ranks from a launcher or a rank table.';
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
}

/**
 * Opens a bootstrap server in this process, for one `init({ rank, size, rootInfo })` on every rank.
 * The text holds the job's secret, so pass it on privately.
 */
export async function createRootInfo(options: CreateRootInfoOptions = {}): Promise<string> {
  checkKeys('createRootInfo', options, ROOT_INFO_OPTIONS);
  const { address, plugin } = options;
  checkText('createRootInfo', 'address', address);
  return rootInfoFrom(await loadPlugin(plugin), { address });
}

/**
 * All ranks of a job on this thread, as in a unit test. They can make only async calls.
 *
 * @example
 * ```ts
 * const comms = await initAll(2);
 * await Promise.all(comms.map((comm) => barrier(comm)));
 * ```
 */
export async function initAll(size: number, options: InitAllOptions = {}): Promise<Communicator[]> {
  checkWhole('initAll', 'size', size, 1, MAX_RANKS);
  checkOptions('initAll', options, INIT_ALL_OPTIONS);
  const { plugin: source, ...config } = options;
  const plugin = await loadPlugin(source);
  const rootInfo = size > 1 ? await rootInfoFrom(plugin, { address: 'localhost' }) : undefined;
  const outcomes = await Promise.allSettled(
    Array.from({ length: size }, (_, rank) => join(plugin, { ...config, rank, size, rootInfo })),
  );
  const handles = outcomes.flatMap((outcome) =>
    outcome.status === 'fulfilled' ? outcome.value : [],
  );
  const failed = outcomes.find((outcome) => outcome.status === 'rejected');
  if (!failed) return handles.map((handle) => new Communicator(handle, plugin));
  await Promise.allSettled(handles.map((handle) => handle.destroy()));
  throw failed.reason;
}
