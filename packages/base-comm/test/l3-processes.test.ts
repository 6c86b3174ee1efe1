import { type Environment, Running } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { BUILD, fixture } from './support/build.js';

const SCENES = 9;
const NO_ADDON = { HCCL_NATIVE: '0' };

function start(env: Environment, ...args: string[]): Running {
  const [node, ...rest] = fixture('l3-peer.js');
  return new Running([node, ...rest, ...args], { env: { ...BUILD.env, ...env } });
}

test.each([
  ['on one host', {}, {}, 'AICPU_TS', 'shared memory'],
  ['on two hosts', {}, { HCCL_HOST_ID: 'elsewhere' }, 'AICPU_TS', 'TCP'],
  ['without the addon', NO_ADDON, NO_ADDON, 'CPU_TS', 'TCP'],
  ['when only the dialler has the addon', NO_ADDON, {}, 'AICPU_TS', 'TCP'],
])('two processes use every primitive %s', async (_, first, second, engine, transport) => {
  const listener = start(first);
  const dialler = start(second, await listener.nextLine());
  const outcomes = await Promise.all([listener.done, dialler.done]);
  expect(outcomes.map(({ stderr }) => stderr)).toEqual(['', '']);
  for (const { code, stdout } of outcomes) {
    expect(code).toBe(0);
    expect(stdout.split('\n').filter((line) => line.endsWith(` over ${transport}`))).toHaveLength(
      SCENES,
    );
  }
  expect(outcomes[1].stdout.split('\n')[0]).toBe(engine);
});

test.each([{}, NO_ADDON])('a killed peer is an error, with %o', async (env) => {
  const victim = start(env);
  const survivor = start(env, await victim.nextLine());
  await survivor.nextLine();
  await survivor.nextLine();
  victim.child.kill('SIGKILL');
  expect((await survivor.done).stderr).toMatch(/HcclError: .*(process has ended|cannot reach)/);
});
