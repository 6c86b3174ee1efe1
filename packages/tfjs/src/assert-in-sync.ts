import { createHash } from 'node:crypto';
import { allGatherObject, type Communicator } from '@hccl/ops';
import { checkCommunicator, refuse, together } from './errors.js';
import { variablesOf, type Weights } from './weights.js';

/** Collective. Rejects on every rank, naming the first weight whose bits differ from rank 0's. */
export async function assertInSync(comm: Communicator, model: Weights): Promise<void> {
  checkCommunicator('assertInSync', comm);
  const all = await together(comm, async () => {
    const own = variablesOf('assertInSync', model).map(async (variable) => ({
      name: variable.name,
      digest: createHash('sha256')
        .update(`${variable.dtype} ${variable.shape.join()} `)
        .update(await variable.data())
        .digest('base64'),
    }));
    return allGatherObject(comm, await Promise.all(own), { label: 'assertInSync' });
  });
  const longest = all.reduce((a, b) => (b.length > a.length ? b : a));
  for (const [i, { name }] of longest.entries()) {
    const ranks = [...all.keys()].filter((rank) => all[rank][i]?.digest !== all[0][i]?.digest);
    if (ranks.length === 0) continue;
    const others = `rank${ranks.length > 1 ? 's' : ''} ${ranks.join(', ')}`;
    refuse(`assertInSync: the weight ${name} differs between rank 0 and ${others}.`, ranks);
  }
}
