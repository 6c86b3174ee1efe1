import { setTimeout as sleep } from 'node:timers/promises';
import { refused } from './judge.js';
import type { Puppet } from './puppet.js';

/** What happens to one of the members, or of the newcomers after them, while the job grows. */
export interface Blow {
  readonly kind: 'kill' | 'stop';
  readonly victim: number;
  readonly delayMs: number;
}

/**
 * All but the victim must end in one group, with the members first and in their order. A member that
 * was stopped must then be refused. Gives those that still run.
 */
export async function growUnderFire(
  members: readonly Puppet[],
  newcomers: readonly Puppet[],
  rootInfo: string,
  blow?: Blow,
): Promise<Puppet[]> {
  const all = [...members, ...newcomers];
  const victim = blow && all[blow.victim];
  const staying = all.filter((puppet) => puppet !== victim);
  const wanted = staying.map(({ pid }) => pid);
  const runs = all.map((puppet, index) =>
    puppet.run(
      async (scope, pids, options) => {
        if (options) await scope.join(options);
        return scope.growTo(pids);
      },
      wanted,
      index < members.length ? null : { join: true, rootInfo },
    ),
  );
  void Promise.allSettled(runs);
  if (victim) {
    await sleep(blow.delayMs);
    if (blow.kind === 'kill') await victim.kill();
    else victim.signal('SIGSTOP');
  }
  const orders = await Promise.all(runs.filter((_, index) => all[index] !== victim));
  const old = wanted.filter((pid) => members.some((member) => member.pid === pid));
  if (orders.some((order) => String(order.slice(0, old.length)) !== String(old)))
    throw new Error(`The members ${String(old)} should come first in ${JSON.stringify(orders)}.`);
  if (blow?.kind !== 'stop') return staying;
  if (members.includes(victim!)) {
    victim!.signal('SIGCONT');
    await runs[blow.victim].then(() => Promise.reject(new Error('A second group.')), refused);
  }
  await victim!.kill();
  return staying;
}
