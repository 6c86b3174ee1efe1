import assert from 'node:assert/strict';
import {
  type CommunicatorConfig,
  type CommunicatorHandle,
  type DataType,
  type ErrorCode,
  HcclError,
  type HcommPlugin,
  INPUT,
  type LaunchOptions,
  OUTPUT,
  type Program,
  recv,
  send,
  signatureOf,
  slice,
  type Step,
  type TypedArray,
} from '@hcomm/plugin-api';

/** What a check is given. Its communicators are destroyed when it ends. */
export interface Fixture {
  readonly plugin: HcommPlugin;
  /** All ranks of a new job, on this thread. */
  readonly job: (size: number) => Promise<CommunicatorHandle[]>;
  /** Has a derived communicator destroyed with the others. */
  readonly keep: (made: Promise<CommunicatorHandle>) => Promise<CommunicatorHandle>;
  /** Ends a check of something optional that the plugin does not have. */
  readonly skip: (reason: string) => never;
}

/** By what they demand. A check fails by throwing. */
export type Checks = Readonly<Record<string, (fixture: Fixture) => Promise<void>>>;

/** Without `createRootInfo`, the ranks meet as the plugin's environment says. */
export async function placesIn(plugin: HcommPlugin, size: number): Promise<CommunicatorConfig[]> {
  const rootInfo = size > 1 ? await plugin.createRootInfo?.({ address: 'localhost' }) : undefined;
  return range(size).map((rank) => ({ rank, size, rootInfo }));
}

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** Elements that differ by rank and by index. */
export const valuesOf = (rank: number, count: number): Int32Array =>
  new Int32Array(count).map((_, i) => 1000 * (rank + 1) + 7 * i);

export const SIGNATURE = signatureOf({ operator: 'contract' });
export const NOTHING = new Int32Array(0);

export function programOf(steps: readonly Step[], dtype: DataType = 'int32'): Program {
  return { dtype, op: 'sum', window: Infinity, scratchCount: 0, steps };
}

export const previousOf = ({ rank, size }: CommunicatorHandle): number => (rank + size - 1) % size;
export const nextOf = ({ rank, size }: CommunicatorHandle): number => (rank + 1) % size;

/** Sends the input to the next rank, and receives the output from the one before. */
export function shiftOf(comm: CommunicatorHandle, count: number, dtype?: DataType): Program {
  const [from, into] = [slice(INPUT, 0, count), slice(OUTPUT, 0, count)];
  return programOf([[send(nextOf(comm), from), recv(previousOf(comm), into)]], dtype);
}

/** Runs a program as a collective. It is released at once, which must not stop the call. */
export async function run(
  { launcher }: CommunicatorHandle,
  program: Program,
  [input, output]: readonly TypedArray[],
  options: LaunchOptions = {},
  signature = SIGNATURE,
): Promise<void> {
  const executable = launcher.load(program);
  const pending = launcher.collective(signature, executable, input, output, options, false);
  executable.release();
  await pending?.promise();
}

export const shiftOne = (comm: CommunicatorHandle, options?: LaunchOptions): Promise<void> =>
  run(comm, shiftOf(comm, 1), [Int32Array.of(1), Int32Array.of(0)], options);

export function assertElements(actual: TypedArray, expected: ArrayLike<unknown>): void {
  assert.equal(actual.length, expected.length);
  const index = actual.findIndex((value, i) => value !== expected[i]);
  if (index < 0) return;
  assert.fail(`Element ${index} is ${actual[index]}; expected ${String(expected[index])}.`);
}

/** The ranks can talk, and have these numbers. */
export async function assertShifts(comms: readonly CommunicatorHandle[], count = 5): Promise<void> {
  const shift = async (comm: CommunicatorHandle, rank: number): Promise<void> => {
    assert.deepEqual([comm.rank, comm.size], [rank, comms.length]);
    const [input, output] = [valuesOf(rank, count), new Int32Array(count)];
    await run(comm, shiftOf(comm, count), [input, output]);
    assertElements(output, valuesOf(previousOf(comm), count));
    assertElements(input, valuesOf(rank, count));
  };
  await Promise.all(comms.map(shift));
}

/** The call ends with an `HcclError` that says that the communicator is dead. */
export async function assertFatal(call: Promise<unknown>, code?: ErrorCode): Promise<HcclError> {
  const error = await call.then(
    () => assert.fail(`The call succeeded; expected ${code ?? 'a failure'}.`),
    (cause: unknown) => cause,
  );
  assert.ok(error instanceof HcclError, `The call threw ${String(error)}; expected an HcclError.`);
  assert.equal(error.code, code ?? error.code, `The code is ${error.code}; expected ${code}.`);
  assert.ok(error.fatal, 'The error is not marked fatal.');
  return error;
}
