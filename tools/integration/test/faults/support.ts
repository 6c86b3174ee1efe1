import {
  joinAll,
  Puppet,
  type PuppetOptions,
  type Scope,
  type Setting,
  type ThrownError,
} from '@hccl/chaos';
import { afterAll, test as base, expect } from 'vitest';

export const SHM: Setting = {};
export const NO_ADDON: Setting = { native: false };
export const THREADS: Setting = { native: false, threads: true, sync: true };
export const SHORT_HEARTBEAT = { HCCL_HEARTBEAT_TIMEOUT: '1' };

/** Processes whose last test passed. Starting one costs more than most tests do. */
const spare = new Set<Puppet>();
afterAll(async () => void (await Promise.all([...spare].map((puppet) => puppet.kill()))));

/** With `own`, the ranks are new processes that no other test gets. */
type Start = (
  size: number,
  setting?: Setting,
  own?: (rank: number) => PuppetOptions,
) => Promise<Puppet[]>;

export const test = base.extend<{ start: Start }>({
  start: async ({ task }, use) => {
    const hired = new Map<Puppet, boolean>();
    await use(async (size, setting, own) => {
      const ranks = Array.from({ length: size }, (_, rank) => {
        own ??= setting?.threads ? () => ({ thread: true }) : undefined;
        const puppet = (own ? undefined : [...spare].at(0)) ?? new Puppet(own?.(rank));
        spare.delete(puppet);
        hired.set(puppet, !own);
        return puppet;
      });
      await joinAll(ranks, setting);
      return ranks;
    });
    const released = [...hired].map(async ([puppet, reusable]) => {
      if (!reusable || task.result?.state === 'fail') return puppet.kill();
      await puppet
        .run((scope) => scope.destroyAll())
        .then(
          () => spare.add(puppet),
          () => puppet.kill(),
        );
      puppet.stderr = '';
    });
    await Promise.all(released);
  },
});

export const without = (ranks: readonly Puppet[], ...left: number[]): Puppet[] =>
  ranks.filter((_, rank) => !left.includes(rank));

export const runAll = <Args extends unknown[], Result>(
  ranks: readonly Puppet[],
  action: (scope: Scope, ...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>[]> => Promise.all(ranks.map((rank) => rank.run(action, ...args)));

export const errorsOf = <Args extends unknown[]>(
  ranks: readonly Puppet[],
  action: (scope: Scope, ...args: Args) => unknown,
  ...args: Args
): Promise<ThrownError[]> => Promise.all(ranks.map((rank) => rank.errorOf(action, ...args)));

/** Mixed calls, each checked against a formula, until the communicator fails. */
export const workUntilFailure = (ranks: readonly Puppet[]): Promise<ThrownError[]> =>
  errorsOf(ranks, ({ work }) => work({ seed: 1, steps: 1_000_000 }));

export async function expectHealthy(ranks: readonly Puppet[]): Promise<void> {
  await runAll(ranks, ({ work }) => work({ seed: 2, steps: 12 }));
}

export function expectFailure(
  errors: readonly ThrownError[],
  code: string,
  ranks: readonly number[],
  ...phrases: (string | RegExp)[]
): void {
  expect(errors).not.toHaveLength(0);
  for (const error of errors) {
    const got = { code: error.code, ranks: error.ranks, fatal: error.fatal };
    expect(got, error.message).toEqual({ code, ranks, fatal: true });
    for (const phrase of phrases) expect(error.message).toMatch(phrase);
  }
}
