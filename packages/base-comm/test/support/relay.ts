import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { onTestFinished } from 'vitest';
import type { DialTarget } from '../../src/internal.js';

/** Listens on loopback until the test ends. */
export async function serve(server: Server): Promise<{ host: string; port: number }> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { host: '127.0.0.1', port: (server.address() as AddressInfo).port };
}

/** A way to `route` on which `edit` sees, and may change, what passes in either direction. */
export function relay(route: DialTarget, edit: (text: string) => string): Promise<DialTarget> {
  const server = createServer((near) => {
    const far = connect(route);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from
        .setNoDelay(true)
        .on('data', (bytes: Buffer) => to.write(edit(bytes.toString('latin1')), 'latin1'));
      from.on('error', () => undefined).on('close', () => to.end());
    }
  });
  return serve(server);
}
