import * as c from '@hccl/ops/custom';

/** Each rank should end with the input of the rank before it. */
const shift = (name, run) =>
  c.defineOperator({
    name,
    result: ({ rank, size, output }) => ({ outputs: [c.copyOf(output, (rank + size - 1) % size)] }),
    run: (s, { rank, size, input, output }) =>
      run(s, input, output, (rank + 1) % size, (rank + size - 1) % size),
  })[name];

export const sendsFirst = shift('sendsFirst', (s, input, output, next, previous) =>
  s.step(c.send(next, input)).step(c.recv(previous, output)),
);

export const goesBackwards = shift('goesBackwards', (s, input, output, next, previous) =>
  s.step(c.send(previous, input), c.recv(next, output)),
);
