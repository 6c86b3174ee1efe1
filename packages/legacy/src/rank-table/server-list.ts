// hcomm does not read `group_list` tables, so it gets the same cluster as a table of version 1.0.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Device, openRankTable, readConfig } from '@hcomm/coll-comm-mgr/internal';
import { HcclError } from '@hcomm/plugin-api';
import { readGroupList } from './group-list.js';

const RETRY_MS = 200;

/** Calls `use` with the path of a table that hcomm reads, which exists until that has settled. */
export async function withServerList<T>(
  path: string,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const { top, format } = await whenReady(path);
  if (format !== 'group-list') return use(path);
  const text = serverListOf(readGroupList(top));
  const folder = await mkdtemp(join(tmpdir(), 'hccl-table-'));
  try {
    const converted = join(folder, 'rank-table.json');
    await writeFile(converted, text);
    return await use(converted);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Schedulers start ranks before they have finished writing the table. */
async function whenReady(path: string): Promise<ReturnType<typeof openRankTable>> {
  const { connectTimeoutMs } = readConfig(process.env);
  // It counts tries, so that time in which this process was stopped does not count.
  for (let leftMs = connectTimeoutMs; ; leftMs -= await sleep(RETRY_MS, RETRY_MS)) {
    try {
      return openRankTable(path);
    } catch (error) {
      const early = error instanceof HcclError && error.code === 'HCCL_E_AGAIN';
      if (!early || leftMs <= 0) throw error;
    }
  }
}

function serverListOf(devices: readonly Device[]): string {
  const servers = new Map<string, object[]>(devices.map(({ serverId }) => [serverId, []]));
  devices.forEach(({ serverId, deviceId, ips }, rank) => {
    servers.get(serverId)!.push({ rank_id: rank, device_id: deviceId, device_ip: ips.join() });
  });
  const server_list = [...servers].map(([server_id, device]) => ({ server_id, device }));
  return JSON.stringify({ version: '1.0', status: 'completed', server_list });
}
