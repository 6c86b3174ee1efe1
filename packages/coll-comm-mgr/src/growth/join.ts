import type { HcclError } from '@hcomm/plugin-api';
import type { BootstrapAddress } from '../bootstrap/server.js';
import { runningMs } from '../common/clock.js';
import { cancellable } from '../common/cancellable.js';
import type { Config } from '../config-mgr/config.js';
import { ControlClient } from '../control/client.js';
import type { GrowthHost } from './grow.js';

/** A newcomer's side of `grow`. It waits again if the members do not commit. */
export async function joinRunningJob<Grown extends { readonly signal: AbortSignal }>(
  host: Pick<GrowthHost<Grown>, 'enter' | 'discard'>,
  point: BootstrapAddress,
  { sockets, connectTimeoutMs }: Config,
  signal: AbortSignal | undefined,
): Promise<Grown> {
  const client = ControlClient.get();
  let timeouts = 0;
  // Another rank may have died or stopped. A second timeout more likely comes from a firewall.
  const mayRetry = ({ code }: HcclError): boolean =>
    code === 'HCCL_E_REMOTE' || (code === 'HCCL_E_TIMEOUT' && ++timeouts < 2);
  for (const began = runningMs(); ;) {
    const id = client.newId();
    const withdraw = (): void => client.post('cancel', id);
    const attempt = async (): Promise<Grown | undefined> => {
      const leftMs = connectTimeoutMs - (runningMs() - began);
      const invitation = await client.call('apply', id, point, sockets, leftMs, connectTimeoutMs);
      const voided = new AbortController();
      const committed = client.call('awaitCommit', id);
      committed.then((is) => is || voided.abort(), withdraw);
      const grown = await host.enter(invitation, voided.signal).catch((error: HcclError) => {
        if (!voided.signal.aborted && !mayRetry(error)) throw error;
      });
      if (!grown) return undefined;
      // The member that would send the verdict may be stopped.
      if (grown.signal.aborted) withdraw();
      grown.signal.addEventListener('abort', withdraw);
      const admitted = await committed;
      grown.signal.removeEventListener('abort', withdraw);
      return admitted ? grown : void host.discard(grown);
    };
    const grown = await cancellable('init()', signal, withdraw, attempt).finally(withdraw);
    if (grown) return grown;
  }
}
