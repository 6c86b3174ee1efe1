import { isLoopback } from '@hcomm/base-comm/internal';
import type { BootstrapAddress } from '../bootstrap/server.js';
import type { Member } from '../common/member.js';
import type { Config } from '../config-mgr/config.js';
import { ControlClient } from '../control/client.js';
import type { Invitation } from './protocol.js';

const HOSTS_KEPT = 64;

/** A rank's line to its waitlist. It lasts while the rank has a communicator of the job. */
export class Admissions {
  #point: BootstrapAddress | undefined;
  /** The waitlist opens at the first `grow`, so that other jobs hold no port. */
  #waitlist: number | undefined;
  /** By network, the addresses of hosts whose ranks are gone. A replacement may wait there. */
  readonly #vacated = new Map<string, string>();
  #holders = 0;

  constructor(private readonly locate: () => BootstrapAddress) {}

  get point(): BootstrapAddress {
    return (this.#point ??= this.locate());
  }

  get open(): boolean {
    return this.#waitlist !== undefined;
  }

  hold(): void {
    this.#holders++;
  }

  async release(): Promise<void> {
    const waitlist = this.#waitlist;
    if (--this.#holders > 0 || waitlist === undefined) return;
    this.#waitlist = undefined;
    await ControlClient.get().call('closeWaitlist', waitlist);
  }

  /** The hosts to call at, now that only `present` are left of `former`. */
  vacatedHosts(former: readonly Member[], present: readonly Member[]): string[] {
    const vacated = this.#vacated;
    for (const { network, advertised, addresses } of former)
      vacated.set(network, advertised ?? addresses[0] ?? '');
    for (const { network } of present) vacated.delete(network);
    for (const network of [...vacated.keys()].slice(0, -HOSTS_KEPT)) vacated.delete(network);
    const taken = (host: string): boolean =>
      present.some(({ listening }) => listening.some(({ address }) => address === host));
    const hosts = this.point.loopback ? [] : [...this.point.hosts, ...vacated.values()];
    return [...new Set(hosts)].filter((host) => host && !isLoopback(host) && !taken(host));
  }

  list(config: Config, hosts: readonly string[]): Promise<string[]> {
    const client = ControlClient.get();
    const waitlist = (this.#waitlist ??= client.newId());
    return client.call('listNewcomers', waitlist, this.point, config, hosts);
  }

  /** Resolves when the newcomer is lost, or the invitations are settled. */
  invite(newcomer: string, invitation: Invitation): Promise<void> {
    return ControlClient.get().call('invite', this.#waitlist!, newcomer, invitation);
  }

  settle(committed: boolean): void {
    if (this.open) ControlClient.get().post('settleInvitations', this.#waitlist!, committed);
  }
}
