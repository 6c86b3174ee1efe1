import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, Running } from '@hccl/test-cluster';
import type { Project } from './project.js';

export interface Registry {
  /** Sends npm to this registry for our scopes. Other packages come from where they always do. */
  readonly flags: string[];
  publish(tarball: string): Promise<unknown>;
  stop(): Promise<unknown>;
}

/** Installs Verdaccio in `project`, and starts it on loopback with no uplink. */
export async function startRegistry(project: Project): Promise<Registry> {
  await project.install('verdaccio@6.8.0');
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const config = join(project.folder, 'verdaccio.yaml');
  const packages = { '**': { access: '$all', publish: '$all' } };
  const settings = { storage: './storage', web: { enable: false }, uplinks: {}, packages };
  writeFileSync(config, JSON.stringify(settings));
  const verdaccio = join(project.folder, 'node_modules/verdaccio/bin/verdaccio');
  const server = new Running([process.execPath, verdaccio, '--config', config, '--listen', url], {
    timeoutMs: 1_800_000,
  });
  while (!(await fetch(`${url}-/ping`).catch(() => undefined))) {
    const ended = await Promise.race([sleep(200), server.done]);
    if (ended) throw new Error(`Verdaccio ended: ${ended.stderr}${ended.stdout}`);
  }

  const flags = [`--@hccl:registry=${url}`, `--@hcomm:registry=${url}`];
  const login = [`--registry=${url}`, `--//${address}/:_authToken=anonymous`];
  return {
    flags,
    publish: (tarball) => project.run(['npm', 'publish', tarball, ...flags, ...login]),
    stop: () => server.stop(),
  };
}
