import {
  canEncrypt,
  type ChannelSupport,
  channelSupport,
  type EncryptMode,
  encrypts,
  type Environment,
  grammars,
  LOG_LEVELS,
  type LogLevel,
  nativeSupport,
  readEncryptMode,
  readSocketConfig,
  readVariable,
  type SocketConfig,
} from '@hcomm/base-comm/internal';
import type { CcuQuota, CommunicatorConfig, Engine } from '@hcomm/plugin-api';
import { MAX_BUFFER_MIB } from '@hcomm/plugin-api/internal';
import { ccuQuota } from './ccu-quota.js';

const { anyText, flag, oneOf, seconds, wholeNumber } = grammars;

const MIB = 2 ** 20;

// HCCL's names, then ours.
const EXPANSION_MODES = {
  HOST: 'CPU_TS',
  HOST_TS: 'CPU_TS',
  AI_CPU: 'AICPU_TS',
  AICPU_TS: 'AICPU_TS',
  AIV: 'AIV',
  CCU_MS: 'CCU',
  CCU_SCHED: 'CCU',
  CPU_TS: 'CPU_TS',
  CCU: 'CCU',
} as const;

/** Options, `HCCL_*` variables and defaults, merged. docs/configuration.md explains each. */
export interface Config {
  readonly connectTimeoutMs: number;
  readonly execTimeoutMs: number;
  readonly heartbeatTimeoutMs: number;
  readonly warnAfterMs: number;
  readonly bufferBytes: number;
  readonly strict: boolean;
  readonly algo: string | undefined;
  readonly tuningFile: string | undefined;
  readonly engine: Engine | undefined;
  readonly ccuQuota: Partial<CcuQuota> | undefined;
  readonly channels: ChannelSupport;
  /** Why the addon is not used where it should be. */
  readonly addonProblem: string | undefined;
  readonly encrypt: EncryptMode;
  readonly hostId: string | undefined;
  readonly logLevel: LogLevel;
  readonly logsCalls: boolean;
  readonly traceDir: string | undefined;
  readonly traceEvents: number | undefined;
  readonly sockets: SocketConfig;
}

/** Every variable is checked, also one that an option overrides. */
export function readConfig(env: Environment, options: CommunicatorConfig = {}): Config {
  const limit = seconds({ zeroIsNever: true });
  const determinism = oneOf({ false: false, true: true, strict: 'strict' } as const);
  const levels = oneOf(Object.fromEntries(LOG_LEVELS.map((level) => [level, level])));
  const connectTimeoutMs = readVariable(env, 'HCCL_CONNECT_TIMEOUT', seconds());
  const execTimeoutMs = readVariable(env, 'HCCL_EXEC_TIMEOUT', limit);
  const bufferSize = readVariable(env, 'HCCL_BUFFSIZE', wholeNumber(1, MAX_BUFFER_MIB));
  const deterministic = readVariable(env, 'HCCL_DETERMINISTIC', determinism);
  const mode = readVariable(env, 'HCCL_OP_EXPANSION_MODE', oneOf(EXPANSION_MODES));
  const logLevel = readVariable(env, 'HCCL_LOG_LEVEL', levels) ?? 'warn';
  const logsCalls = readVariable(env, 'HCCL_ENTRY_LOG_ENABLE', flag) ?? false;
  const support = nativeSupport(env);
  const engine = support.available ? (options.engine ?? mode) : 'CPU_TS';
  return {
    connectTimeoutMs: options.timeoutMs ?? connectTimeoutMs ?? 120_000,
    execTimeoutMs: options.execTimeoutMs ?? execTimeoutMs ?? 1_836_000,
    heartbeatTimeoutMs: readVariable(env, 'HCCL_HEARTBEAT_TIMEOUT', seconds()) ?? 20_000,
    warnAfterMs: readVariable(env, 'HCCL_STALL_WARNING', limit) ?? 60_000,
    bufferBytes: (options.bufferSize ?? bufferSize ?? 48) * MIB,
    strict: (options.deterministic ?? deterministic) === 'strict',
    algo: options.algo ?? readVariable(env, 'HCCL_ALGO', anyText),
    tuningFile: options.tuningFile ?? readVariable(env, 'HCCL_TUNING_FILE', anyText),
    engine,
    ccuQuota: readVariable(env, 'HCCL_CCU_QUOTA', ccuQuota),
    channels: channelSupport(engine === 'CPU_TS' ? 'typescript' : 'native', env),
    addonProblem: support.available || support.expected ? undefined : support.reason,
    encrypt: readEncryptMode(env),
    hostId: readVariable(env, 'HCCL_HOST_ID', anyText),
    logLevel,
    logsCalls: logsCalls || logLevel === 'debug',
    traceDir: readVariable(env, 'HCCL_TRACE_DIR', anyText),
    traceEvents: readVariable(env, 'HCCL_TRACE_EVENTS', wholeNumber(100, 100_000_000)),
    sockets: readSocketConfig(env),
  };
}

/** Where the addon cannot encrypt what must be, the TypeScript executor does. */
export function ableToEncrypt(config: Config, env: Environment, leavesHost: boolean): Config {
  if (!encrypts(config.encrypt, leavesHost) || canEncrypt(config.channels.executor)) return config;
  const addonProblem = 'the addon finds no OpenSSL to encrypt with in this runtime';
  return { ...config, engine: 'CPU_TS', channels: channelSupport('typescript', env), addonProblem };
}
