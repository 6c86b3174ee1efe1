import { randomUUID } from 'node:crypto';
import { type Credentials, isLoopback, newSecret } from '@hcomm/base-comm/internal';
import type { RootInfoOptions } from '@hcomm/plugin-api';
import { checkKeys, checkText, refuse } from '@hcomm/plugin-api/internal';
import { type Config, readConfig } from '../config-mgr/config.js';
import { ControlClient } from '../control/client.js';
import { loopbackAddress, outwardAddresses } from '../network/own-addresses.js';
import { planeAddresses } from '../rank-graph/topo-addr-info/plane-addresses.js';
import type { BootstrapAddress } from './server.js';
import { networkId } from './this-host.js';

const PREFIX = 'hccl-root-1:';

interface RootInfo extends Credentials {
  readonly port: number;
  readonly hosts: readonly string[];
  /** Ranks that share this network stack meet here instead. */
  readonly nearby?: { readonly network: string; readonly host: string };
}

/**
 * Opens a bootstrap server in this process, for one `createCommunicator({ rank, size, rootInfo })` on
 * every rank. The text holds the job's secret, so pass it on privately.
 */
export async function createRootInfo(options: RootInfoOptions = {}): Promise<string> {
  checkKeys('createRootInfo', options, new Set(['address']));
  const { address } = options;
  checkText('createRootInfo', 'address', address);
  const { sockets, encrypt } = readConfig(process.env);
  const loopback = loopbackAddress(sockets);
  const { MASTER_ADDR = '' } = process.env;
  const chosen =
    address ?? planeAddresses(sockets)?.[0] ?? (isLoopback(MASTER_ADDR) ? loopback : '');
  const outward = chosen ? [] : outwardAddresses(sockets);
  const only = outward.length > 0 ? undefined : chosen.replace(/^localhost$|^$/i, loopback);

  const credentials = { job: randomUUID(), secret: newSecret() };
  const { ports, whitelist } = sockets;
  const place = { host: only, ports, credentials: { ...credentials, encrypt }, whitelist };
  const port = await ControlClient.get().call('serveBootstrap', place);
  const published = sockets.advertised && !isLoopback(only ?? '') ? [sockets.advertised] : [];
  const hosts = [...published, ...(only ? [only] : outward)];
  const nearby = { network: networkId(), host: only ?? loopback };
  const info: RootInfo = { ...credentials, port, hosts, nearby };
  return PREFIX + Buffer.from(JSON.stringify(info)).toString('base64url');
}

export function readRootInfo(text: unknown, { encrypt }: Config): BootstrapAddress {
  const info = typeof text === 'string' ? parse(text.trim()) : undefined;
  if (!info) {
    // The text is not shown: it may hold most of a secret.
    refuse('rootInfo is not a text from createRootInfo() of this release. Pass it on whole.');
  }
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
