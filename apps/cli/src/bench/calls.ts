import * as ops from '@hccl/ops';
import type { Communicator } from '@hccl/ops';
import type { Series, Settings } from './settings.js';
import type { Benchmark } from './shapes.js';
import type { Trial } from './trial.js';

type Operator = (comm: Communicator, ...args: unknown[]) => unknown;

/** One call of the benchmark, through the public API. Gives a promise unless it is a Sync call. */
export function callOf(
  comm: Communicator,
  { benchmark, sync, algo, root }: Settings & { benchmark: Benchmark },
  { dtype, op }: Series,
  { input, output, shape }: Trial,
): () => unknown {
  const operatorNamed = (name: string): Operator =>
    (ops as unknown as Record<string, Operator>)[sync ? `${name}Sync` : name];
  const operator = operatorNamed(benchmark.operator);
  const optionsWith = (own: object): object => withoutUndefined({ algo, ...own });
  const to = (comm.rank + 1) % comm.size;
  const from = (comm.rank + comm.size - 1) % comm.size;

  switch (benchmark.operator) {
    case 'barrier': {
      const options = optionsWith({});
      return () => operator(comm, options);
    }
    case 'batchSendRecv': {
      const items = [
        { send: input, to, dtype },
        { recv: output, from, dtype },
      ];
      const options = optionsWith({});
      return () => operator(comm, items, options);
    }
    case 'send': {
      const recvOperator = operatorNamed('recv');
      const sendOptions = optionsWith({ to, dtype });
      const recvOptions = optionsWith({ from, dtype });
      const send = (): unknown => operator(comm, input, sendOptions);
      const recv = (): unknown => recvOperator(comm, output, recvOptions);
      // Blocking sends all round a ring would wait for each other.
      const [first, second] = comm.rank % 2 === 0 ? [send, recv] : [recv, send];
      return sync ? () => [first(), second()] : () => Promise.all([send(), recv()]);
    }
    default: {
      const options = optionsWith({
        ...shape.options,
        dtype,
        op,
        root: benchmark.rooted ? root : undefined,
        out: benchmark.only === 'inPlace' ? undefined : output,
      });
      const data = input ?? null;
      return () => operator(comm, data, options);
    }
  }
}

export function withoutUndefined(options: object): object {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
