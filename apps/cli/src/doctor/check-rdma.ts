import { networkInterfaces } from 'node:os';
import { checkRdma } from '@hcomm/base-comm/internal';
import { readConfig } from '@hcomm/coll-comm-mgr/internal';
import { planesOfJob } from '../variables.js';
import { type Finding, ok, warning } from './finding.js';

const MIB = 2 ** 20;
const ENOUGH_LOCKABLE_BYTES = 8 * MIB;

const outwardAddresses = (): string[] =>
  Object.values(networkInterfaces()).flatMap((entries = []) =>
    entries.filter(({ internal, scopeid }) => !internal && !scopeid).map(({ address }) => address),
  );

export async function rdma(): Promise<Omit<Finding, 'check'>> {
  try {
    const { channels } = readConfig(process.env);
    if (!channels.transports.includes('rdma')) {
      return ok('Not used: it needs the addon, and HCCL_TRANSPORTS, if it is set, must have rdma.');
    }
    const addresses = planesOfJob() ?? outwardAddresses();
    const { ports, lockableBytes } = await checkRdma(addresses, channels.rdma);
    if (ports.length === 0) return ok('There is no RDMA device, so hosts use TCP.');
    const works = `A probe write passed on ${[...new Set(ports)].join(', ')}.`;
    if (lockableBytes === Infinity) return ok(works);
    const limit = `${works} A rank can lock ${lockableBytes / MIB} MiB`;
    return lockableBytes < ENOUGH_LOCKABLE_BYTES
      ? warning(`${limit}, so some channels may use TCP. Raise \`ulimit -l\` to 8192 or more.`)
      : ok(`${limit}. Raise \`ulimit -l\` for larger rings, and to copy no large array.`);
  } catch (error) {
    return warning(`Hosts use TCP: ${(error as Error).message}.`);
  }
}
