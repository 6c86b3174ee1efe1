import { compileC, run } from '@hccl/test-cluster';
import { formatBytes, MiB } from '../cells.js';
import { type Contender, hccl } from '../contenders.js';
import { nativeSource } from '../cores.js';
import { allReduceAt, race } from '../race.js';
import { mediansOf } from '../statistics.js';
import type { Suite } from '../suite.js';

const SIZES = [4 * MiB, 64 * MiB];

const overTcp = (name: string, HCCL_ENCRYPT: string): Contender =>
  hccl({ name, ranks: 2, env: (rank) => ({ HCCL_HOST_ID: `${rank}`, HCCL_ENCRYPT }) });

async function cipherSecondsPerByte(): Promise<number> {
  const probe = await compileC(nativeSource('cipher-probe.c'), ['-shared', '-fPIC']);
  const load = 'process.dlopen({ exports: {} }, process.argv[1])';
  return Number(await run([process.execPath, '-e', load, probe]));
}

export const encryption: Suite = {
  name: 'encryption',
  description: '2 ranks over loopback TCP, Sync AllReduce, encrypted beside plain',
  async run(settings) {
    const rows = await race(
      [overTcp('encrypted', 'always'), overTcp('plain', 'never')],
      { operators: ['allReduce'], sizes: [8, ...SIZES] },
      settings,
    );
    const perByte = await cipherSecondsPerByte();
    const targets = SIZES.map((bytes) => {
      const row = allReduceAt(rows, bytes);
      // Each rank encrypts as many bytes as the array has, and decrypts as many.
      const leastSeconds = row && mediansOf(row).plain + perByte * bytes;
      return {
        what: `allReduce ${formatBytes(bytes)}, percent of what the socket and the cipher allow`,
        measured: row && (100 * leastSeconds!) / mediansOf(row).encrypted,
        atLeast: 70,
      };
    });
    return { rows, targets };
  },
};
