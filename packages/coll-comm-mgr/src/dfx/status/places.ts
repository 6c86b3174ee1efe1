// Where `hccl status` finds the ranks of a host. Linux has abstract sockets, which leave nothing
// behind. Elsewhere a rank listens on loopback, and names its port in an empty temporary file.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DialTarget, Listener } from '@hcomm/base-comm/internal';

export interface Place {
  readonly pid: number;
  readonly target: DialTarget;
  /** Removes what a killed rank has left. */
  readonly forget: () => void;
}

const LOOPBACK = '127.0.0.1';
const HAS_ABSTRACT_SOCKETS = process.platform === 'linux';
const PREFIX = `hccl-status-${process.getuid?.() ?? 'user'}-`;

const remove = (name: string): void => rmSync(join(tmpdir(), name), { force: true });

/** Listens where `places` looks. Gives what undoes that, apart from closing the listener. */
export async function announce(listener: Listener): Promise<() => void> {
  if (HAS_ABSTRACT_SOCKETS) {
    await listener.listenAt(`\0${PREFIX}${process.pid}-${randomBytes(6).toString('hex')}`);
    return () => undefined;
  }
  const name = `${PREFIX}${process.pid}-${await listener.listen(LOOPBACK, [])}`;
  writeFileSync(join(tmpdir(), name), '', { flag: 'wx' });
  return () => remove(name);
}

export function places(): Place[] {
  const listing = HAS_ABSTRACT_SOCKETS
    ? readFileSync('/proc/net/unix', 'latin1')
    : readdirSync(tmpdir()).join('\n');
  const found = [...listing.matchAll(new RegExp(`${PREFIX}(\\d+)-([0-9a-f]+)`, 'g'))];
  return [...new Map(found.map((each) => [each[0], each])).values()].map(([name, pid, port]) => ({
    pid: Number(pid),
    target: HAS_ABSTRACT_SOCKETS ? { path: `\0${name}` } : { host: LOOPBACK, port: Number(port) },
    forget: () => HAS_ABSTRACT_SOCKETS || remove(name),
  }));
}
