import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import {
  errorsOf,
  expectFailure,
  expectHealthy,
  NO_ADDON,
  runAll,
  SHM,
  test,
  without,
} from './support.js';

const WORKER_RANK = new URL('../fixtures/faults/worker-rank.js', import.meta.url).href;
const LOSSES = ['transfer', 'byte stream', 'resize', 'drop'] as const;

describe.concurrent('an array that is lost during its call', () => {
  test.for([SHM, { tcp: true }, NO_ADDON])(
    'harms no other memory (%j)',
    async (setting, { start }) => {
      const ranks = await start(2, setting);
      for (const loss of LOSSES) {
        await runAll(ranks, async (scope) => scope.use(await scope.all[0].dup()));
        const losing = ranks[0].run(async ({ ops, comm }, how) => {
          const bytes = 16 * 2 ** 20;
          const call = (() => {
            const buffer = new ArrayBuffer(bytes, how === 'resize' ? { maxByteLength: bytes } : {});
            const started = ops.allReduce(comm, new Int32Array(buffer).fill(1)).then(() => 'done');
            if (how === 'resize') buffer.resize(0);
            if (how === 'transfer') structuredClone(buffer, { transfer: [buffer] });
            if (how === 'byte stream') {
              new ReadableStream({
                type: 'bytes',
                start: (c) => c.enqueue(new Uint8Array(buffer)),
              });
            }
            return started.catch((error: Error) => error.message);
          })();
          gc!();
          const bystanders = Array.from({ length: 4 }, () => new Uint8Array(bytes).fill(9));
          const outcome = await call;
          return {
            outcome,
            intact: bystanders.every((each) => Buffer.alloc(bytes, 9).equals(each)),
          };
        }, loss);
        const peer = await ranks[1].run(async ({ ops, comm, sleep }) => {
          await sleep(200);
          return ops.allReduce(comm, new Int32Array(4 * 2 ** 20).fill(2)).then(
            (sum) => (sum.every((value) => value === 3) ? 'right' : 'wrong'),
            (error: Error) => error.message,
          );
        });
        const { outcome, intact } = await losing;
        expect(outcome, loss).toMatch(loss === 'drop' ? 'done' : 'detached or shrunk');
        expect(peer, loss).toMatch(/^right$|On rank 0 .*detached or shrunk/);
        expect(intact, loss).toBe(true);
      }
    },
  );
});

describe.concurrent.runIf(process.platform === 'linux')('resources', () => {
  test.for(['allReduce', 'allReduceSync'])(
    'a worker is terminated in %s',
    async (name, { start }) => {
      const [host] = await start(1);
      const error = await host.errorOf(
        async ({ hccl, sleep }, url, operator) => {
          const { Worker } = process.getBuiltinModule('node:worker_threads');
          const rootInfo = await hccl.createRootInfo({ address: '127.0.0.1' });
          const workerData = { rank: 1, rootInfo, operator };
          const worker = new Worker(new URL(url), { workerData, execArgv: [] });
          const comm = await hccl.init({ rank: 0, size: 2, rootInfo });
          const data = new Float32Array(1_000_000);
          await hccl.allReduce(comm, data);
          await sleep(100);
          await worker.terminate();
          await hccl.allReduce(comm, data).finally(() => comm.destroy());
        },
        WORKER_RANK,
        name,
      );
      expectFailure([error], 'HCCL_E_REMOTE', [1]);
      expect(await host.end()).toMatchObject({ code: 0, stderr: '' });
    },
  );

  test('worker ranks that have used shared memory can exit', async ({ start }) => {
    const [host] = await start(1);
    const codes = await host.run(async ({ hccl }, url) => {
      const { Worker } = process.getBuiltinModule('node:worker_threads');
      const rootInfo = await hccl.createRootInfo({ address: '127.0.0.1' });
      const exits = [0, 1].map((rank) => {
        const workerData = { rank, rootInfo, operator: 'allReduce' };
        const worker = new Worker(new URL(url), { workerData, execArgv: [] });
        return new Promise((resolve) => worker.on('exit', resolve));
      });
      return Promise.all(exits);
    }, WORKER_RANK);
    expect([codes, host.stderr]).toEqual([[0, 0], '']);
  });

  test('SIGKILL leaves no file, socket or process behind', async ({ start, onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'hccl-kill-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const env = { TMPDIR: folder, HOME: folder, XDG_RUNTIME_DIR: folder };
    const ranks = await start(2, {}, () => ({ env }));
    await expectHealthy(ranks);
    const proc = (path: string): string => readFileSync(`/proc/${path}`, 'utf8');
    const sockets = new RegExp(`@hccl-status-\\d+-(${ranks.map(({ pid }) => pid).join('|')})-`);
    expect(proc('net/unix')).toMatch(sockets);
    for (const { pid } of ranks) {
      const shared = proc(`${pid}/maps`).match(/^\S+ rw-s .*$/gm) ?? [];
      expect(shared.join()).toContain('hcomm');
      for (const mapping of shared) expect(mapping).toMatch(/ \(deleted\)$|anon_inode:/);
      expect(proc(`${pid}/task/${pid}/children`)).toBe('');
    }
    await Promise.all(ranks.map((rank) => rank.kill()));
    expect(proc('net/unix')).not.toMatch(sockets);
    expect(readdirSync(folder, { recursive: true })).toEqual([]);
  });

  const canMount = spawnSync('unshare', ['--mount', 'true']).status === 0;
  test.runIf(canMount).for(['ro', 'size=4k'])(
    'a /dev/shm with %s is fine',
    async (option, { start }) => {
      const script = 'mount -t tmpfs -o "$0" tmpfs /dev/shm && exec "$@"';
      const wrapper = ['unshare', '--mount', 'sh', '-c', script, option];
      const ranks = await start(2, { env: { HCCL_LOG_LEVEL: 'info' } }, () => ({ wrapper }));
      await runAll(ranks, ({ work }) => work({ seed: 1, steps: 6, counts: [500_000] }));
      expect(ranks[0].stderr).toContain('uses shared memory');
    },
  );

  test('256 descriptors are enough for a failure and its shrink', async ({ start }) => {
    const wrapper = ['sh', '-c', 'ulimit -n 256 && exec "$@"', 'sh'];
    const ranks = await start(5, {}, () => ({ wrapper }));
    await expectHealthy(ranks);
    await ranks[1].kill();
    const survivors = without(ranks, 1);
    expectFailure(await errorsOf(survivors, ({ idle }) => idle()), 'HCCL_E_REMOTE', [1]);
    await runAll(survivors, (scope) => scope.shrink());
    await expectHealthy(survivors);
  });

  test.for([SHM, NO_ADDON])(
    '200 splits give back what they took (%j)',
    async (setting, { start }) => {
      const usages = await runAll(await start(2, setting), async ({ ops, comm, usage }) => {
        const after = async (cycles: number) => {
          for (let cycle = 0; cycle < cycles; cycle++) {
            const child = await comm.split({ color: 0 });
            await ops.allReduce(child, new Float32Array(100_000));
            await child.destroy();
          }
          await ops.barrier(comm);
          return usage();
        };
        return [await after(40), await after(200)];
      });
      for (const [before, after] of usages) {
        expect(after.descriptors).toBeLessThanOrEqual(before.descriptors);
        expect(after.threads).toBeLessThanOrEqual(before.threads);
        expect(after.heapBytes - before.heapBytes).toBeLessThan(1.5 * 2 ** 20);
        // Without the addon everything is on the heap, and socket reads make the allocator grow.
        if (setting === NO_ADDON) continue;
        // A channel or a scratch area that leaked in each cycle would be 100 MiB.
        expect(after.residentBytes - before.residentBytes).toBeLessThan(32 * 2 ** 20);
      }
    },
  );
});
