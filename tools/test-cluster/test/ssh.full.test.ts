// `hccl run --hosts` through a real sshd on each test host.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installDebian, run, type TestHost } from '@hccl/test-cluster';
import { expect, test, type TestContext, vi } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { clusterFor, temporaryFolder } from './support.js';

const HCCL_RUN = [
  process.execPath,
  fileURLToPath(new URL('../../../apps/cli/bin/hccl.js', import.meta.url)),
  'run',
];
const PATIENCE = { timeout: 60_000, interval: 100 };

/** Three hosts. The first is the user's, and knows the others as `a` and `b`, and as `closed` one without sshd. */
async function hostsWithSsh(context: TestContext) {
  const { hosts } = await clusterFor(context, { hosts: 3 });
  await installDebian(['openssh-server', 'openssh-client'], ['/usr/sbin/sshd', '/usr/bin/ssh']);
  const folder = temporaryFolder();
  const write = (name: string, text: string, mode = 0o600) => (
    writeFileSync(join(folder, name), text, { mode }),
    join(folder, name)
  );
  const key = join(folder, 'key');
  await run(['ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', key]);
  mkdirSync('/run/sshd', { recursive: true });
  const server = write(
    'sshd_config',
    `HostKey ${key}\nAuthorizedKeysFile ${key}.pub\nStrictModes no\nPidFile none\nUsePAM yes\nKbdInteractiveAuthentication no\nPasswordAuthentication no\n`,
  );
  for (const host of hosts.slice(1)) {
    host.start(['/usr/sbin/sshd', '-D', '-e', '-f', server], { timeoutMs: 300_000 });
    await vi.waitFor(async () => expect(await host.sockets('listening')).not.toEqual([]), PATIENCE);
  }
  const aliases = ['closed', 'a', 'b'].map(
    (name, index) => `Host ${name}\nHostName ${hosts[index].addresses[0]}\n`,
  );
  const known = write('known_hosts', `* ${readFileSync(`${key}.pub`, 'utf8')}`);
  const client = write(
    'ssh_config',
    `IdentityFile ${key}\nIdentitiesOnly yes\nUserKnownHostsFile ${known}\n${aliases.join('')}`,
  );
  write('ssh', `#!/bin/sh\nexec /usr/bin/ssh -F ${client} "$@"\n`, 0o700);
  const start = (args: readonly string[], env = {}) =>
    hosts[0].start([...HCCL_RUN, ...args], {
      env: { PATH: `${folder}:${process.env.PATH}`, ...env },
    });
  return { hosts, start };
}

const read = (pid: string, file: string) => {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
};

/** The command lines on a host, apart from sshd's own. */
async function commandsOn({ name }: TestHost): Promise<string[]> {
  const pids = (await run(['ip', 'netns', 'pids', name])).split('\n').filter(Boolean);
  return pids
    .map((pid) => read(pid, 'cmdline'))
    .filter((line) => line !== '' && !line.includes('sshd'));
}

const expectEmpty = (hosts: readonly TestHost[]) =>
  vi.waitFor(
    async () => expect((await Promise.all(hosts.map(commandsOn))).flat()).toEqual([]),
    PATIENCE,
  );

const IDLE = ['sh', '-c', `trap '' TERM HUP; sleep 200 & echo $$; wait`];

test.for(['a,b:3', 'localhost:2,b'])('a job runs on %s', async (list, context) => {
  const { hosts, start } = await hostsWithSsh(context);
  const lines = await start(['--hosts', list, ...exercise(1000)]).output();
  expectSoundJob([lines], list === 'a,b:3' ? [1, 3] : [2, 1], 1000);
  expect((await hosts[2].traffic()).sent).toBeGreaterThan(4000);
  await expectEmpty(hosts);
});

test('ranks get their arguments, settings and secret, and no command line shows the secret', async (context) => {
  const { hosts, start } = await hostsWithSsh(context);
  const words = ['two words', `$(echo no); "'`, ''];
  const script =
    'console.log(JSON.stringify([process.argv.slice(1), process.cwd(), process.env])); setTimeout(() => {}, 1e5)';
  const job = start(['--hosts', 'a,b:2', '--no-labels', process.execPath, '-e', script, ...words], {
    HCCL_BUFFSIZE: '7',
    PRIVATE: '1',
  });
  const ranks = [];
  for (let i = 0; i < 3; i++) ranks.push(JSON.parse(await job.nextLine()));
  const { HCCL_SECRET } = ranks[0][2];
  expect(HCCL_SECRET).toMatch(/^\w{64}$/);
  for (const [args, cwd, env] of ranks) {
    expect([args, cwd, env.PRIVATE]).toEqual([words, process.cwd(), undefined]);
    expect(env).toMatchObject({
      HCCL_SECRET,
      HCCL_BUFFSIZE: '7',
      MASTER_ADDR: hosts[1].addresses[0],
    });
  }
  expect(
    ranks.map(([, , env]) => `${env.RANK} ${env.LOCAL_RANK}/${env.LOCAL_WORLD_SIZE}`).sort(),
  ).toEqual(['0 0/1', '1 0/2', '2 1/2']);
  expect(
    readdirSync('/proc')
      .filter(Number)
      .map((pid) => read(pid, 'cmdline'))
      .join(),
  ).not.toContain(HCCL_SECRET);
  job.child.kill('SIGINT');
  expect((await job.done).code).toBe(130);
  await expectEmpty(hosts);
});

test('a launcher that is killed leaves nothing behind', async (context) => {
  const { hosts, start } = await hostsWithSsh(context);
  const job = start(['--hosts', 'a,b', ...IDLE]);
  await Promise.all([job.nextLine(), job.nextLine()]);
  job.child.kill('SIGKILL');
  await expectEmpty(hosts);
});

test('a job outlasts a long Ctrl-Z, and a cable that is cut leaves nothing behind', async (context) => {
  const { hosts, start } = await hostsWithSsh(context);
  const job = start(['--hosts', 'a,b', '--no-labels', ...IDLE]);
  const pids = [await job.nextLine(), await job.nextLine()];
  const states = () => pids.map((pid) => /^State:\s+(\S)/m.exec(read(pid, 'status'))?.[1]).join('');
  job.child.kill('SIGTSTP');
  await new Promise((resolve) => setTimeout(resolve, 20_000));
  expect(states()).toBe('TT');
  job.child.kill('SIGCONT');
  await vi.waitFor(() => expect(states()).toBe('SS'), PATIENCE);

  await hosts[2].cut();
  const { code, stderr } = await job.done;
  expect(code).toBe(255);
  expect(stderr).toMatch(
    /The connection to b was lost[^]*rank 1 exited with code 255; rank 0 had to be ended/,
  );
  await expectEmpty(hosts);
});

test('a host that cannot be reached is named, and no rank starts', async (context) => {
  const { hosts, start } = await hostsWithSsh(context);
  const { code, stdout, stderr } = await start(['--hosts', 'a,closed', 'echo', 'started']).done;
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^hccl: No rank can start on closed \(.*Connection refused\).*\n$/);
  await expectEmpty(hosts);
});
