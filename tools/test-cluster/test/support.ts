import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ClusterOptions, createCluster, whyNoCluster } from '@hccl/test-cluster';
import { onTestFinished, type TestContext } from 'vitest';

export const fixture = (name: string) =>
  fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const node = (script: string, ...args: string[]) => [
  process.execPath,
  fixture(script),
  ...args,
];

/** A cluster that lasts as long as the test, which is skipped where there can be none. */
export async function clusterFor(context: TestContext, options: ClusterOptions) {
  const reason = whyNoCluster();
  if (reason) context.skip(reason);
  const cluster = await createCluster(options);
  context.onTestFinished(() => cluster.destroy());
  return cluster;
}

/** Lasts as long as the test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
