import { launch } from '@hccl/ops';
import { readConfig } from '@hcomm/coll-comm-mgr/internal';
import { attempt, type Finding, ok, warning } from './finding.js';

const RANK = new URL('./doctor-rank.js', import.meta.url);
const DEADLINE_MS = 60_000;

/** Runs two ranks on loopback, and gives the transport that they used. */
async function runJob(hostOf: (rank: number) => string | undefined): Promise<string | undefined> {
  let transport: string | undefined;
  await launch(RANK, {
    size: 2,
    env: (rank) => ({
      HCCL_LOG_LEVEL: 'info',
      HCCL_HOST_ID: hostOf(rank),
      RANK_TABLE_FILE: undefined,
    }),
    output: ({ text }) => (transport ??= /channel to rank \d uses (.*)\.$/.exec(text)?.[1]),
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  return transport;
}

export async function checkJobs(): Promise<Finding[]> {
  const right = 'Two ranks reduced 1 MiB correctly';
  return [
    await attempt('shared memory', async () => {
      if ((await runJob(() => undefined)) === 'shared memory') return ok(`${right}.`);
      const { executor, transports } = readConfig(process.env).channels;
      const reason =
        executor === 'typescript'
          ? 'Without the addon, only worker ranks share memory.'
          : transports[0] === 'shm'
            ? 'The system refused shared memory: check the sandbox or container.'
            : 'HCCL_TRANSPORTS must have shm first.';
      return warning(`${right}, but over TCP. ${reason}`);
    }),
    await attempt('TCP', async () => {
      if (!readConfig(process.env).channels.transports.includes('tcp')) {
        return warning(
          'HCCL_TRANSPORTS leaves it out, so ranks reach only those on their own host.',
        );
      }
      await runJob((rank) => `doctor-${rank}`);
      return ok(`${right} over loopback.`);
    }),
  ];
}
