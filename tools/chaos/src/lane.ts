import { createCluster, localHost, type TestCluster } from '@hccl/test-cluster';
import { configureAll, joinAll, type Setting } from './job.js';
import { Puppet } from './puppet.js';
import { hostOf, HOSTS, PLANES, type Scenario, SEATS } from './scenario.js';

/** Hosts and processes on which scenarios run one after another. Survivors serve the next job. */
export class Lane {
  /** Of the latest job. */
  rootInfo = '';
  readonly #seated = new Map<number, Puppet>();

  private constructor(
    readonly cluster: TestCluster | undefined,
    /** The heartbeat limit, and the timeout of a call that a rank is late for. */
    readonly limitMs: number,
  ) {}

  static async open(namespaces: boolean, limitMs: number): Promise<Lane> {
    const cluster = namespaces ? await createCluster({ hosts: HOSTS, planes: PLANES }) : undefined;
    return new Lane(cluster, limitMs);
  }

  async startJob({ seats, setting }: Scenario): Promise<Puppet[]> {
    const puppets = seats.map((seat) => this.#seated.get(seat) ?? this.#hire(seat));
    this.rootInfo = await joinAll(puppets, this.#withVariables(setting));
    return puppets;
  }

  /** Each is on the host of one of the job's ranks, which may be gone. */
  async startNewcomers({ seats, joiners, setting }: Scenario): Promise<Puppet[]> {
    const puppets = joiners.map((rank, index) => {
      const seat = seats[rank] + SEATS * (1 + index);
      return this.#seated.get(seat) ?? this.#hire(seat);
    });
    await configureAll(puppets, this.#withVariables(setting), seats.length);
    return puppets;
  }

  /** Mends every cut, and makes the hosts forget which addresses did not answer. */
  async mend(): Promise<void> {
    const mended = this.cluster?.hosts.map(async (host) => {
      await host.restore();
      await host.start(['ip', 'neighbour', 'flush', 'all']).output();
    });
    await Promise.all(mended ?? []);
  }

  async killAll(): Promise<void> {
    await Promise.all([...this.#seated.values()].map((puppet) => puppet.kill()));
  }

  async close(): Promise<void> {
    await this.killAll();
    await this.cluster?.destroy();
  }

  #withVariables(setting: Setting): Setting {
    const env = {
      HCCL_HEARTBEAT_TIMEOUT: String(this.limitMs / 1000),
      HCCL_SOCKET_IFNAME: this.cluster ? 'plane' : '',
    };
    return { ...setting, env };
  }

  #hire(seat: number): Puppet {
    const puppet = new Puppet({ host: this.cluster?.hosts[hostOf(seat % SEATS)] ?? localHost });
    this.#seated.set(seat, puppet);
    void puppet.done.then(() => this.#seated.delete(seat));
    return puppet;
  }
}
