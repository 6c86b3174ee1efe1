import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Running } from '@hccl/test-cluster';
import { afterAll } from 'vitest';
import type { Page } from '../../src/html/model.js';

export const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
export const table = (name: string) => here(`../fixtures/cluster-files/good/${name}.json`);
export const hccl = (args: string[], env?: Record<string, string>) =>
  new Running([process.execPath, here('../../bin/hccl.js'), ...args], { env });

export const HOSTILE = `</script><img src=x onerror="window.pwned=1"><!--&amp;`;

/** Gives new paths in a folder that is removed after the file's tests. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  let count = 0;
  return (name: string) => join(folder, `${count++}-${name}`);
}

/** Runs a command with `--html`, and reads the page's data back as a browser would. */
export async function pageOf(path: string, args: string[]) {
  const outcome = await hccl([...args, '--html', path]).done;
  const html = readFileSync(path, 'utf8');
  const page: Page = JSON.parse(/id="data">(.*?)<\/script/s.exec(html)![1]);
  const sections = (kind: string): any[] => page.sections.filter((each) => each.kind === kind); // eslint-disable-line @typescript-eslint/no-explicit-any
  return { ...outcome, path, html, page, sections };
}

export function writeRankTable(path: string, hosts: string[], ranksPerHost: number) {
  const server_list = hosts.map((server_id, host) => ({
    server_id,
    device: Array.from({ length: ranksPerHost }, (_, device) => {
      const rank = host * ranksPerHost + device;
      const device_ip = `127.1.${rank >> 7}.${(rank & 127) + 1}`;
      return { device_id: `${device}`, rank_id: `${rank}`, device_ip };
    }),
  }));
  const server_count = `${hosts.length}`;
  writeFileSync(
    path,
    JSON.stringify({ status: 'completed', version: '1.0', server_count, server_list }),
  );
  return path;
}
