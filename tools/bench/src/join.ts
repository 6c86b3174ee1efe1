// The least that a job does: every rank joins, takes part in one call, and leaves.
import { allReduce, init } from '@hccl/ops';

const comm = await init();
const [total] = await allReduce(comm, Int32Array.of(comm.rank + 1));
if (total !== (comm.size * (comm.size + 1)) / 2) throw new Error(`The ranks sum to ${total}.`);
await comm.destroy();
