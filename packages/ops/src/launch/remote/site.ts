import { spawn } from 'node:child_process';
import { HcclError } from '@hcomm/plugin-api';
import { programOf } from '../entry.js';
import type { LaunchEntry, LaunchOptions } from '../options.js';
import { HAS_PROCESS_GROUPS } from '../process-rank.js';
import { forwardSignals } from '../signals.js';
import type { Site } from '../started-rank.js';
import { RemoteHost, THIS_HOST } from './host.js';
import { BEAT, BEAT_MS } from './protocol.js';

const LOOPBACK = /^(127\.|::1$)/;

// A process of its own, since the launcher stands still after Ctrl-Z or behind a pager. It writes to
// its descriptors from 3 on, and ends with the launcher.
const heartbeat = (connections: number): string => `
process.stdin.on('end', process.exit).resume();
setInterval(() => {
  for (let fd = 3; fd < ${3 + connections}; fd++) require('node:fs').write(fd, ${JSON.stringify(BEAT)}, () => {});
}, ${BEAT_MS});`;

/** Resolves once every host is ready to start ranks. `master` is the address of the first. */
export async function remoteSite(
  entry: LaunchEntry,
  hostOfRank: readonly string[],
  options: LaunchOptions,
): Promise<Site & { readonly master: string }> {
  const { args = [], signal } = options;
  const program = programOf(entry);
  const job = {
    cwd: process.cwd(),
    entry: typeof entry === 'object' && 'command' in entry ? entry : program,
    args,
  };
  signal?.throwIfAborted();
  const hosts = [...new Set(hostOfRank)].map((name) => {
    const ranks = hostOfRank.filter((each) => each === name).length;
    return new RemoteHost(name, { type: 'prepare', ...job, ranks });
  });
  const beating = spawn(process.execPath, ['-e', heartbeat(hosts.length)], {
    stdio: ['pipe', 'ignore', 'ignore', ...hosts.map(({ connection }) => connection.stdin)],
    detached: HAS_PROCESS_GROUPS,
    env: {},
  });
  const close = (): void => {
    beating.stdin!.end();
    for (const host of hosts) host.close();
  };

  let interruption: unknown;
  const interrupt = (name?: unknown): void => {
    interruption =
      signal?.reason ??
      new HcclError('HCCL_E_UNAVAIL', `${String(name)} came before the ranks had started.`);
    close();
  };
  const stopForwarding = forwardSignals({ interrupt, killAll() {} }, options.forwardSignals);
  signal?.addEventListener('abort', interrupt);
  try {
    const ends = await Promise.all(hosts.map(({ ready }) => ready));
    // A name may be an alias that only ssh knows. If the first host is this one, the others see its address.
    const overSsh = ends.filter((_, index) => hosts[index].name !== THIS_HOST);
    const candidates = [
      hosts[0].name === THIS_HOST ? undefined : ends[0].ownAddress,
      ...overSsh.map((each) => each.launcherAddress),
    ];
    const master = candidates.find((address) => address && !LOOPBACK.test(address)) ?? '127.0.0.1';
    const start: Site['start'] = (env, rank) =>
      hosts.find(({ name }) => name === hostOfRank[rank])!.start(env);
    return { master, start, close };
  } catch (error) {
    close();
    throw interruption ?? error;
  } finally {
    signal?.removeEventListener('abort', interrupt);
    stopForwarding();
  }
}
