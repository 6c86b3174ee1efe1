import type { CommunicatorCcu, CommunicatorHandle, Launcher } from '@hcomm/plugin-api';
import { checkWhole, expected } from '@hcomm/plugin-api/internal';
import type { CheckedCalls } from './checked-calls.js';
import type { RootOption } from './options.js';
import type { PlanCache } from './plan-cache.js';
import type { Runner } from './runner.js';

/** What an operator gets of a communicator. Its async calls, Sync calls and graphs each have one. */
export class Context {
  readonly handle: CommunicatorHandle;
  readonly launcher: Launcher;
  readonly blocking: boolean;
  readonly rank: number;
  readonly size: number;

  constructor(
    readonly plans: PlanCache,
    readonly runner: Runner,
    /** Missing if the plugin has no CCU. */
    readonly ccu?: CommunicatorCcu,
    /** Only where calls go straight to the launcher, unlike those of a graph or on device memory. */
    readonly checked?: CheckedCalls,
  ) {
    this.handle = plans.handle;
    ({ rank: this.rank, size: this.size, launcher: this.launcher } = this.handle);
    this.blocking = runner.mode === 'sync';
  }

  checkRank(call: string, what: string, rank: unknown): number {
    return checkWhole(call, what, rank, 0, this.size - 1);
  }

  checkRoot(call: string, { root = 0 }: RootOption): number {
    return this.checkRank(call, 'root', root);
  }

  /** Throws if a Sync collective, or a Sync transfer with `peer`, would wait for ever. */
  checkBlocking(peer?: number): void {
    if (this.blocking) this.launcher.checkBlocking(peer);
  }
}

export type Contexts = Readonly<Record<'async' | 'sync', Context>>;

/** A communicator keeps its contexts under this key, where any copy of this package finds them. */
export const CONTEXTS = Symbol.for('hccl.ops.contexts.1');

export function contextsOf(call: string, comm: unknown): Contexts {
  return (
    (comm as { [CONTEXTS]?: Contexts } | undefined)?.[CONTEXTS] ??
    expected(call, 'the first argument', comm, 'a communicator from `await init()`')
  );
}

/** For what launches nothing. */
export const contextOf = (call: string, comm: unknown): Context => contextsOf(call, comm).async;
