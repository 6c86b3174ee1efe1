import type { Puppet } from './puppet.js';

/** How the ranks of a job are set up. */
export interface Setting {
  /** Every rank counts as a host of its own, so nothing goes through shared memory. */
  readonly tcp?: boolean;
  readonly native?: boolean;
  /** For whoever starts the puppets: they are threads. */
  readonly threads?: boolean;
  /** `scope.ops` blocks. */
  readonly sync?: boolean;
  readonly env?: Readonly<Record<string, string>>;
}

/** Makes the puppets the ranks of a new job, in their order. Each has it as `scope.comm`. Gives its root info. */
export async function joinAll(puppets: readonly Puppet[], setting: Setting = {}): Promise<string> {
  await configureAll(puppets, setting);
  const [first] = puppets;
  const rootInfo = await first.run(
    ({ hccl }, address) => hccl.createRootInfo({ address }),
    first.host.addresses[0],
  );
  const joined = puppets.map((puppet, rank) =>
    puppet.run((scope, options) => scope.join(options), { rank, size: puppets.length, rootInfo }),
  );
  await Promise.all(joined);
  return rootInfo;
}

export async function configureAll(
  puppets: readonly Puppet[],
  setting: Setting,
  first = 0,
): Promise<void> {
  const { tcp = false, native = true, sync = false, env } = setting;
  const configured = puppets.map((puppet, rank) => {
    const variables = {
      HCCL_NATIVE: native ? '1' : '0',
      HCCL_HOST_ID: tcp ? `h${first + rank}` : '',
    };
    return puppet.run((scope, ...args) => scope.configure(...args), { ...variables, ...env }, sync);
  });
  await Promise.all(configured);
}
