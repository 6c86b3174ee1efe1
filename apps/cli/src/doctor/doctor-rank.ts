// One rank of the job that `hccl doctor` runs.
import { allReduce, init } from '@hccl/ops';

const COUNT = 2 ** 18;

async function reduceAndCheck(): Promise<void> {
  const comm = await init();
  const data = Int32Array.from({ length: COUNT }, (_, index) => index * (comm.rank + 1));
  await allReduce(comm, data);
  await comm.destroy();
  const factor = (comm.size * (comm.size + 1)) / 2;
  const wrong = data.findIndex((value, index) => value !== index * factor);
  if (wrong >= 0) throw new Error(`Element ${wrong} of the sum is wrong. Please report this.`);
}

await reduceAndCheck().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
