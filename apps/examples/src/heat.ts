// Heat spreads over a plate whose rows are split over the ranks, with one halo exchange per step.
//   hccl run -n 4 heat.ts
import { gatherV, init, partition } from '@hccl/ops';
import { haloExchange } from './halo-exchange.js';

const [WIDTH, ROWS, STEPS] = [32, 50, 200];

/** `rows` rows between two ghost rows. Those at the plate's ends are its hot and its cold edge. */
function plate(rows: number, touchesHotEdge: boolean): Float64Array {
  return new Float64Array((rows + 2) * WIDTH).fill(touchesHotEdge ? 100 : 0, 0, WIDTH);
}

function relax(grid: Float64Array): Float64Array {
  return grid.map((heat, at) => {
    const isEdge = at < WIDTH || at >= grid.length - WIDTH || (at + 1) % WIDTH < 2;
    return isEdge ? heat : (grid[at - 1] + grid[at + 1] + grid[at - WIDTH] + grid[at + WIDTH]) / 4;
  });
}

const comm = await init();
let mine = plate(partition(ROWS, comm.size).counts[comm.rank], comm.rank === 0);
for (let step = 0; step < STEPS; step++) {
  mine = relax(await haloExchange(comm, mine, { width: WIDTH }));
}
const joined = await gatherV(comm, mine.subarray(WIDTH, -WIDTH));
await comm.destroy();

if (joined) {
  let whole = plate(ROWS, true);
  for (let step = 0; step < STEPS; step++) whole = relax(whole);
  if (joined.some((heat, at) => heat !== whole[WIDTH + at])) {
    throw new Error('The ranks got another plate than one process does.');
  }
  const centre = joined[(ROWS / 2) * WIDTH + WIDTH / 2];
  console.log(`After ${STEPS} steps the centre is at ${centre.toFixed(3)}, as in one process.`);
}
