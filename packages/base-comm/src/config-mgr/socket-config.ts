import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { HcclError } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import type StripJsonComments from 'strip-json-comments';
import { anyText, flag, hostName, oneOf, port } from './grammars.js';
import { type Environment, type Grammar, readVariable } from './variables.js';

/** Inclusive. */
export type PortRange = readonly [first: number, last: number];

export interface SocketConfig {
  readonly ifIp: string | undefined;
  readonly socketIfname: string | undefined;
  readonly socketFamily: 'AF_INET' | 'AF_INET6' | undefined;
  /** Where others reach this rank, if that is none of its own addresses. */
  readonly advertised: string | undefined;
  /** Where to listen. Empty leaves the choice to the kernel. */
  readonly ports: readonly PortRange[];
  /** The only addresses that may connect, if the list is on. */
  readonly whitelist: readonly string[] | undefined;
}

const LAST_PORT = 65535;

const portRanges: Grammar<PortRange[]> = {
  expected: '"auto", or ports and ranges such as "60000,60010-60050"',
  parse: (text) => {
    if (text.toLowerCase() === 'auto') return [];
    const ranges: PortRange[] = [];
    for (const part of text.split(',')) {
      const ends = part.split('-').map((end) => port.parse(end.trim()));
      const [first, last] = [ends[0], ends.at(-1)];
      if (ends.length > 2 || !first || !last || first > last) return undefined;
      ranges.push([first, last]);
    }
    return ranges;
  },
};

export function readSocketConfig(env: Environment): SocketConfig {
  const basePort = readVariable(env, 'HCCL_IF_BASE_PORT', port);
  const families = oneOf({ AF_INET: 'AF_INET', AF_INET6: 'AF_INET6' } as const);
  const listsHosts = readVariable(env, 'HCCL_WHITELIST_DISABLE', flag) === false;
  return {
    ifIp: readVariable(env, 'HCCL_IF_IP', anyText),
    socketIfname: readVariable(env, 'HCCL_SOCKET_IFNAME', anyText),
    socketFamily: readVariable(env, 'HCCL_SOCKET_FAMILY', families),
    advertised: readVariable(env, 'HCCL_ADVERTISE_ADDR', hostName),
    ports:
      readVariable(env, 'HCCL_HOST_SOCKET_PORT_RANGE', portRanges) ??
      (basePort ? [[basePort, LAST_PORT]] : []),
    whitelist: listsHosts
      ? readWhitelist(readVariable(env, 'HCCL_WHITELIST_FILE', anyText))
      : undefined,
  };
}

function readWhitelist(path: string | undefined): string[] {
  const refuse = (problem: string, cause?: unknown): never => {
    throw new HcclError(
      'HCCL_E_PARA',
      `HCCL_WHITELIST_DISABLE=0 turns the whitelist on, but HCCL_WHITELIST_FILE${problem}. ` +
        'It must name a file such as {"host_ip": ["127.0.0.1"]}.',
      { cause },
    );
  };
  if (!path) return refuse(' is not set');
  const named = `=${JSON.stringify(path)}`;
  let hosts: unknown;
  try {
    const bytes = readFileSync(path);
    const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
    // Loaded here, so that jobs without a whitelist start sooner.
    const strip = createRequire(import.meta.url)('strip-json-comments') as typeof StripJsonComments;
    const text = strip(new TextDecoder(encoding).decode(bytes));
    hosts = (JSON.parse(text) as { host_ip?: unknown } | null)?.host_ip;
  } catch (error) {
    return refuse(`${named} cannot be read (${printable((error as Error).message)})`, error);
  }
  if (!Array.isArray(hosts) || hosts.length === 0) return refuse(`${named} lists no host_ip`);
  return hosts.map((host: unknown, index) =>
    typeof host === 'string' && isIP(host.trim())
      ? host.trim()
      : refuse(`${named} has ${JSON.stringify(host)} at host_ip[${index}], which is no IP address`),
  );
}
