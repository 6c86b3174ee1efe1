// Runs on each host of a job that was started over ssh. It only starts, signals and reads ranks: the
// launcher decides. When the launcher is lost it exits, and its watchdog kills the ranks.
import { Socket } from 'node:net';
import { HcclError } from '@hcomm/plugin-api';
import { commandLineOf } from '../entry.js';
import type { Environment } from '../environment.js';
import { processSite } from '../process-rank.js';
import { drainPipes } from '../rank-output.js';
import { BEAT_MS, listen, type Order, type Report, SILENCE_MS, tell } from './protocol.js';

type Processes = Awaited<ReturnType<typeof processSite>>;

// `process.stdout` would block on a dead connection, and the silence would never be noticed.
const toLauncher = new Socket({ fd: 1, readable: false }).setMaxListeners(0);
const report = (message: Report): boolean => tell(toLauncher, message);
const ranks = new Map<number, ReturnType<Processes['start']>>();
let site: Processes;

async function prepare({
  cwd,
  entry,
  args,
  ranks: count,
}: Order & { type: 'prepare' }): Promise<void> {
  try {
    process.chdir(cwd);
    site = await processSite([...commandLineOf(entry), ...args], count, {
      stdin: 'pipe',
      stdout: 'pipe',
    });
    const [launcherAddress, , ownAddress] = process.env.SSH_CONNECTION?.split(' ') ?? [];
    report({ type: 'ready', launcherAddress, ownAddress });
  } catch (error) {
    const { code, message } =
      error instanceof HcclError
        ? error
        : new HcclError(
            'HCCL_E_NOT_FOUND',
            `${(error as Error).message}. It needs the project at the same path.`,
          );
    report({ type: 'refused', code, message });
  }
}

async function run(id: number, env: Environment): Promise<void> {
  const rank = site.start({ ...(process.env as Environment), ...env }, Number(env.LOCAL_RANK));
  ranks.set(id, rank);
  let ended = false;
  for (const type of ['stdout', 'stderr'] as const) {
    rank[type].on('data', (chunk: Buffer) => {
      if (report({ type, id, bytes: chunk.toString('latin1') }) || ended) return;
      rank[type].pause();
      toLauncher.once('drain', () => rank[type].resume());
    });
  }
  if (rank.stdin?.on('error', () => {})) report({ type: 'wantsInput', id });
  const ending = await rank.ended;
  ended = true;
  await drainPipes(rank);
  ranks.delete(id);
  report({ type: 'ended', id, ending });
}

listen<Order>(process.stdin, (order) => {
  if (order.type === 'prepare') return void prepare(order);
  const { id } = order;
  if (order.type === 'start') return void run(id, order.env);
  const rank = ranks.get(id);
  if (order.type === 'kill') rank?.kill(order.signal);
  else if (order.bytes === undefined) rank?.stdin?.end();
  else
    rank?.stdin?.write(
      order.bytes,
      'latin1',
      (error) => error ?? report({ type: 'wantsInput', id }),
    );
});

// It counts ticks, so that time in which this host was paused does not count.
let silentMs = 0;
const leave = (): never => process.exit();
setInterval(() => (silentMs += BEAT_MS) > SILENCE_MS && leave(), BEAT_MS);
process.stdin
  .on('data', () => (silentMs = 0))
  .on('close', leave)
  .on('end', leave);
toLauncher.on('error', leave);
