import {
  nodeRankOf,
  parseMaster,
  placeAmongOthers,
  type Placement,
  type PlacementFlags,
} from './placement.js';

const HOST =
  /^(?<user>\w[\w.-]*@)?(?:\[(?<ipv6>[\w:.%]+)]|(?<name>\w[\w.-]*))(?::(?<count>[1-9]\d*))?$/;
/** As many as `launch()` starts. */
const MOST_RANKS = 1024;

/** All ranks of `--hosts` through ssh, or with `--node-rank` those of one host, here. */
export function placeOnHosts(list: string, flags: PlacementFlags): Placement {
  const { ranks: usual = 1, master } = flags;
  if ((flags.nnodes ?? flags.rankTable ?? flags.topo ?? flags.local) !== undefined) {
    throw new Error(
      "--hosts gives the job's shape. Leave out --nnodes, --rank-table, --topo and --local.",
    );
  }
  const hosts = list.split(',').map((entry) => {
    const { user = '', ipv6, name = ipv6, count = usual } = HOST.exec(entry.trim())?.groups ?? {};
    if (name !== undefined) return { user, name, count: Number(count) };
    throw new Error(
      `--hosts has ${JSON.stringify(entry)}; expected HOST, HOST:RANKS or USER@HOST:RANKS, with IPv6 in brackets.`,
    );
  });
  const ranksOn = (some: typeof hosts): number => some.reduce((sum, { count }) => sum + count, 0);
  const size = ranksOn(hosts);

  if (flags.nodeRank !== undefined) {
    const index = nodeRankOf(flags, hosts.length);
    if (hosts.length === 1) return { size };
    const first = ranksOn(hosts.slice(0, index));
    return placeAmongOthers(
      first,
      hosts[index].count,
      size,
      master ?? (process.env.MASTER_ADDR || hosts[0].name),
    );
  }
  if (size > MOST_RANKS) {
    throw new Error(
      `--hosts starts at most ${MOST_RANKS} ranks, not ${size}. Use Slurm or Kubernetes.`,
    );
  }
  const given = master === undefined ? undefined : parseMaster(master);
  return {
    size,
    hosts: hosts.flatMap(({ user, name, count }) => Array<string>(count).fill(user + name)),
    env: given && { MASTER_ADDR: given.host, ...(given.port && { MASTER_PORT: given.port }) },
  };
}
