import { run, Running } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

test('a child may print any number of lines that nobody asks for', async () => {
  expect((await run(['seq', '200000'])).split('\n')).toHaveLength(200_001);
});

test('lines come in order, also after the end, and then the failure', async () => {
  const child = new Running(['sh', '-c', 'echo one; read _; echo two; echo oops >&2; exit 4']);
  expect(await child.nextLine()).toBe('one');
  child.child.stdin.end();
  await child.done;
  expect(await child.nextLine()).toBe('two');
  await expect(child.nextLine()).rejects.toThrow('code 4: oops');
});

test('a child that overstays is stopped', async () => {
  await expect(run(['sleep', '60'], { timeoutMs: 50 })).rejects.toThrow('Stopped after 0.05 s');
});

test('a program that does not exist is named', async () => {
  await expect(run(['no-such-program'])).rejects.toThrow('no-such-program ENOENT');
});
