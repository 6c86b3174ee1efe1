// Prints the sum over all ranks of the argument times one more than the rank.
import { allReduce, init } from '@hccl/ops';

console.log('joining');
const comm = await init();
const [sum] = await allReduce(comm, Int32Array.of(Number(process.argv[2]) * (comm.rank + 1)));
console.log(sum);
await comm.destroy();
