// Each rank holds some rows of a grid, between two ghost rows that mirror its neighbours' edges.
//   hccl verify halo-exchange.ts && hccl bench halo-exchange.ts -n 4
import { copyOf, defineOperator, part, recv, send, type Slice } from '@hccl/ops/custom';

function rowsOf(grid: Slice, width: number): Slice[] {
  const starts = [0, width, grid.count - 2 * width, grid.count - width];
  return starts.map((start) => part(grid, start, width));
}

export const { haloExchange, haloExchangeSync } = defineOperator({
  name: 'haloExchange',
  parameters: { width: 1 },
  inPlace: true,
  uneven: true,
  refuses: ({ count, parameters: { width } }) =>
    count < 3 * width ? 'data needs a row of its own between its two ghost rows.' : undefined,
  example: ({ count, rank }) => {
    const width = Math.ceil(count / 4);
    return { count: (4 - (rank % 2)) * width, parameters: { width } };
  },

  result({ rank, size, input, parameters: { width } }) {
    const [above, first, last, below] = rowsOf(input, width);
    const outputs = [];
    if (rank > 0) outputs.push(copyOf(above, rank - 1, 1));
    if (rank < size - 1) outputs.push(copyOf(below, rank + 1, 0));
    return { inputs: [first, last], outputs };
  },

  run(schedule, { rank, size, input, parameters: { width } }) {
    const [above, first, last, below] = rowsOf(input, width);
    schedule.step(
      ...(rank > 0 ? [send(rank - 1, first), recv(rank - 1, above)] : []),
      ...(rank < size - 1 ? [send(rank + 1, last), recv(rank + 1, below)] : []),
    );
  },
});
