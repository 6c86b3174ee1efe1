// L2 as a user sees it who has no operators.
import { fold, INPUT, OUTPUT, type Program, ScheduleBuilder, send, slice } from '@hcomm/plugin-api';
import { describe, expect, onTestFinished, test } from 'vitest';
import type * as L2 from '../src/index.js';

// The control thread is a file of the build.
const built = '../dist/index.js';
const { createCommunicator, createRootInfo, loadProgram, loadStretched } = (await import(
  built
)) as typeof L2;

const COUNT = 5;

async function job(size: number, options: L2.CommunicatorConfig = {}) {
  const rootInfo = await createRootInfo({ address: '127.0.0.1' });
  const comms = await Promise.all(
    Array.from({ length: size }, (_, rank) =>
      createCommunicator({ ...options, rank, size, rootInfo }),
    ),
  );
  onTestFinished(async () => void (await Promise.allSettled(comms.map((comm) => comm.destroy()))));
  return comms;
}

/** Each rank ends with its own input plus that of the rank before it. */
function addPrevious({ rank, size }: L2.CommunicatorHandle): Program {
  const [input, output] = [slice(INPUT, 0, COUNT), slice(OUTPUT, 0, COUNT)];
  return new ScheduleBuilder({ dtype: 'int32' })
    .step(send((rank + 1) % size, input), fold(output, [input, (rank + size - 1) % size]))
    .build();
}

const inputOf = (rank: number): Int32Array =>
  Int32Array.from({ length: COUNT }, (_, i) => 100 * rank + i);

test('a stretched program runs, also once it is released while its call waits', async () => {
  const signature = { hash: 1, fields: { operator: 'addPrevious' } };
  const long = (rank: number) => Int32Array.from({ length: 3 * COUNT }, (_, i) => 100 * rank + i);
  const run = async (comm: L2.CommunicatorHandle): Promise<void> => {
    const { launcher, rank } = comm;
    const model = launcher.load(addPrevious(comm));
    expect(() => loadStretched(comm, model, [2, 2])).toThrow("a run's end is not a size");
    const executable = loadStretched(comm, model, [3])!;
    model.release();
    const outputs = [0, 1].map(() => new Int32Array(3 * COUNT));
    const phases = outputs.map((output) => ({ executable, input: long(rank), output }));
    const call = launcher.collectiveInPhases(signature, phases.values(), {}, false);
    executable.release();
    await call.promise();
    const expected = long(0).map((value, i) => value + long(1)[i]);
    expect(outputs).toEqual([expected, expected]);
  };
  await Promise.all((await job(2)).map(run));
});

describe.each([undefined, 'CPU_TS'] as const)('with the engine %s', (engine) => {
  test('a program runs, also after all ranks have refused a launch', async () => {
    const run = async (comm: L2.CommunicatorHandle): Promise<void> => {
      const program = loadProgram(comm, addPrevious(comm), { name: 'addPrevious' });
      const [input, output] = [inputOf(comm.rank), new Int32Array(COUNT)];
      await expect(program.launch(input, output.subarray(1))).rejects.toThrow(
        'addPrevious: output has 16 bytes; the program needs 5 int32.',
      );
      await expect(program.launch([1] as never)).rejects.toThrow('input must be a typed array');
      await expect(program.launch(input, output, { timeoutMs: 0 })).rejects.toThrow('timeoutMs');
      const launched = program.launch(input, output);
      program.release();
      await launched;
      const previous = inputOf((comm.rank + 2) % 3);
      expect(output).toEqual(input.map((value, i) => value + previous[i]));
      await expect(program.launch(input, output)).rejects.toThrow('was released');
    };
    await Promise.all((await job(3, { engine })).map(run));
  });
});

test('a launch that one rank refused never pairs with its next', async () => {
  const comms = await job(2);
  const programs = comms.map((comm) => loadProgram(comm, addPrevious(comm)));
  await expect(programs[1].launch(new Int32Array(0))).rejects.toThrow('input has 0 bytes');
  await Promise.all(
    programs.map((program, rank) =>
      expect(program.launch(inputOf(rank), new Int32Array(COUNT))).rejects.toMatchObject({
        code: 'HCCL_E_PARA',
        ranks: [1],
      }),
    ),
  );
});

test.each([
  [{ rank: '0' }, 'rank is "0"; expected a whole number'],
  [{ size: 0 }, 'size is 0; expected a whole number from 1'],
  [{ engine: 'GPU' }, 'engine is "GPU"; expected one of "AIV"'],
  [{ timeout: 5 }, 'there is no option "timeout"'],
  [2, 'the options argument is 2'],
])('the options %o are refused', async (options, message) => {
  await expect(createCommunicator(options as never)).rejects.toThrow(message);
});

test('derive refuses a list that is no group of this rank', async () => {
  const [comm] = await job(2);
  for (const ranks of [[1], [0, 0], [0, 2], undefined]) {
    await expect(comm.derive('key', ranks as never)).rejects.toThrow('derive: ranks must list');
  }
});

test('derive refuses a key that it has had', async () => {
  const [comm] = await job(1);
  await (await comm.derive('key', [0])).destroy();
  await expect(comm.derive('key', [0])).rejects.toThrow('the key "key" has been used');
});

test('a program that would wait for its own rank is refused', async () => {
  const [comm] = await job(1);
  expect(() => loadProgram(comm, addPrevious(comm))).toThrow('rank 0 names itself as a peer');
});
