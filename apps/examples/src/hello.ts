// npx hccl run -n 4 apps/examples/src/hello.ts
import { allReduce, init } from '@hccl/ops';

const comm = await init();

const values = Float32Array.of(1, comm.rank);
await allReduce(comm, values);
console.log(`rank ${comm.rank}: there are ${values[0]} of us, and our ranks sum to ${values[1]}`);

await comm.destroy();
