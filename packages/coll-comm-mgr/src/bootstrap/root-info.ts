import { randomUUID } from 'node:crypto';
import { type Credentials, isLoopback, newSecret } from '@hcomm/base-comm/internal';
import type { RootInfoOptions } from '@hcomm/plugin-api';
import { checkKeys, checkText, refuse } from '@hcomm/plugin-api/internal';
import { type Config, readConfig } from '../config-mgr/config.js';
import { ControlClient } from '../control/client.js';
import { loopbackAddress, outwardAddresses } from '../network/own-addresses.js';
import { planeAddresses } from '../rank-graph/topo-addr-info/plane-addresses.js';
import type { BootstrapAddress, Root } from './server.js';
import { networkId } from './this-host.js';

const PREFIX = 'hccl-root-1:';

type RootInfo = Root & Pick<Credentials, 'secret'>;

/**
 * Opens a bootstrap server in this process, for one `createCommunicator({ rank, size, rootInfo })` on
 * every rank. The text holds the job's secret, so pass it on privately.
 */
export async function createRootInfo(options: RootInfoOptions = {}): Promise<string> {
  checkKeys('createRootInfo', options, new Set(['address']));
  const { address } = options;
  checkText('createRootInfo', 'address', address);
  const config = readConfig(process.env);
  const { MASTER_ADDR = '' } = process.env;
  const local = !planeAddresses(config.sockets) && isLoopback(MASTER_ADDR);
  const secret = newSecret();
  const root = await openRoot(config, secret, {
    only: address ?? (local ? 'localhost' : undefined),
  });
  return PREFIX + Buffer.from(JSON.stringify({ ...root, secret })).toString('base64url');
}

/** Opens a bootstrap server on `only` one address, or on all with one tried `first`. `id` cancels it. */
export async function openRoot(
  { sockets, encrypt }: Config,
  secret: Credentials['secret'],
  where: { readonly only?: string; readonly first?: string },
  id?: number,
): Promise<Root> {
  const loopback = loopbackAddress(sockets);
  const chosen = where.only ?? planeAddresses(sockets)?.[0] ?? '';
  const outward = chosen ? [] : outwardAddresses(sockets);
  outward.sort((a, b) => Number(b === where.first) - Number(a === where.first));
  const only = outward.length > 0 ? undefined : chosen.replace(/^localhost$|^$/i, loopback);

  const job = randomUUID();
  const { ports, whitelist } = sockets;
  const place = { host: only, ports, credentials: { job, secret, encrypt }, whitelist };
  const port = await ControlClient.get().call('serveBootstrap', place, id);
  const published = sockets.advertised && !isLoopback(only ?? '') ? [sockets.advertised] : [];
  const hosts = [...published, ...(only ? [only] : outward)];
  // A whitelist need not have the loopback address.
  const nearby = { network: networkId(), host: only ?? (whitelist ? outward[0] : loopback) };
  return { job, port, hosts, nearby };
}

export function readRootInfo(text: unknown, config: Config): BootstrapAddress {
  const info = typeof text === 'string' ? parse(text.trim()) : undefined;
  if (!info) {
    // The text is not shown: it may hold most of a secret.
    refuse('rootInfo is not a text from createRootInfo() of this release. Pass it on whole.');
  }
  return addressOf(info, config);
}

export function addressOf(info: RootInfo, { encrypt }: Config): BootstrapAddress {
  const { job, secret, port, hosts, nearby } = info;
  return {
    credentials: { job, secret, encrypt },
    hosts: nearby?.network === networkId() ? [nearby.host] : hosts,
    ports: [port],
    loopback: hosts.every(isLoopback),
  };
}

function parse(text: string): RootInfo | undefined {
  if (!text.startsWith(PREFIX)) return undefined;
  try {
    const json = Buffer.from(text.slice(PREFIX.length), 'base64url').toString();
    const info = JSON.parse(json) as RootInfo;
    const texts = [info.job, info.secret, info.hosts[0], ...info.hosts];
    return texts.every((each) => typeof each === 'string') && info.port > 0 ? info : undefined;
  } catch {
    return undefined;
  }
}
