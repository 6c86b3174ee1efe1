/** HCCL's result codes and their numbers. */
export const ERROR_NUMBERS = {
  HCCL_E_PARA: 1,
  HCCL_E_PTR: 2,
  HCCL_E_MEMORY: 3,
  HCCL_E_INTERNAL: 4,
  HCCL_E_NOT_SUPPORT: 5,
  HCCL_E_NOT_FOUND: 6,
  HCCL_E_UNAVAIL: 7,
  HCCL_E_SYSCALL: 8,
  HCCL_E_TIMEOUT: 9,
  HCCL_E_OPEN_FILE_FAILURE: 10,
  HCCL_E_TCP_CONNECT: 11,
  HCCL_E_TCP_TRANSFER: 13,
  HCCL_E_NETWORK: 19,
  HCCL_E_AGAIN: 20,
  HCCL_E_REMOTE: 21,
  HCCL_E_SUSPENDING: 22,
  HCCL_E_OOM: 24,
} as const;

/** The name of one of HCCL's result codes. */
export type ErrorCode = keyof typeof ERROR_NUMBERS;

/** What an `HcclError` is made with, besides its code and message. */
export interface HcclErrorDetails {
  /** The communicator is dead. False by default. */
  readonly fatal?: boolean;
  /** The ranks at fault, in the communicator's numbering. None by default. */
  readonly ranks?: readonly number[];
  /** The same ranks, as `init` numbered them. `ranks` by default. */
  readonly worldRanks?: readonly number[];
  /** What led to the error. */
  readonly cause?: unknown;
}

const BRAND = Symbol.for('hcomm.HcclError');

/** The error of every layer. `instanceof` holds across realms and copies of this package. */
export class HcclError extends Error {
  /** The kind of error. Unlike the message, it is stable. */
  readonly code: ErrorCode;
  /** The communicator is dead: every later call on it fails too. */
  readonly fatal: boolean;
  /** The ranks at fault, in the communicator's numbering. */
  readonly ranks: readonly number[];
  /** The same ranks, as `init` numbered them. */
  readonly worldRanks: readonly number[];

  constructor(code: ErrorCode, message: string, details: HcclErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.fatal = details.fatal ?? false;
    this.ranks = details.ranks ?? [];
    this.worldRanks = details.worldRanks ?? this.ranks;
  }

  /** Recognises an `HcclError` of any realm or copy of this package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // Naming the class here would make the bundler rename it, and Node print that name.
    const isSubclass = !Object.hasOwn(this.prototype, BRAND);
    if (isSubclass) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  static {
    Object.defineProperties(this.prototype, {
      name: { value: 'HcclError', writable: true, configurable: true },
      [BRAND]: { value: true },
    });
  }
}
