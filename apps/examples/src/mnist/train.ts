// Trains a digit classifier on all ranks, and carries on without those that die.
//
//   npx hccl run -n 4 --keep-going apps/examples/src/mnist/train.ts [--steps 180] [--save DIR]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { HcclError, init, type Communicator } from '@hccl/ops';
import { loadDigits } from './digits.js';
import { Network } from './network.js';
import { BATCH_SIZE, Trainer } from './trainer.js';

const REPORT_EVERY = 20;

const { steps, save } = readArguments();
let comm = await init();
if (comm.size > BATCH_SIZE) fail(`A batch of ${BATCH_SIZE} is too small for ${comm.size} ranks.`);
console.log(`rank ${comm.rank} of ${comm.size}, pid ${process.pid}`);

const digits = loadDigits();
const network = await Network.create(comm.rank + 1);
const trainer = new Trainer(network, digits);

for (;;) {
  try {
    await train();
    break;
  } catch (error) {
    if (!(error instanceof HcclError && error.code === 'HCCL_E_REMOTE')) throw error;
    comm = await survivorsOf(comm, error);
  }
}
if (save !== undefined) saveWeights(save);
await comm.destroy();

async function train(): Promise<void> {
  await trainer.agree(comm);
  report(`training from step ${trainer.step} on ${comm.size} ranks, ${BATCH_SIZE} digits a step`);
  while (trainer.step < steps) {
    const loss = await trainer.trainStep(comm);
    if (trainer.step % REPORT_EVERY !== 0) continue;
    const accuracy = percent(await trainer.accuracy(comm));
    const progress = `${String(trainer.step).padStart(String(steps).length)}/${steps}`;
    report(`step ${progress}  loss ${loss.toFixed(3)}  accuracy ${accuracy}`);
  }
  const accuracy = percent(await trainer.accuracy(comm));
  const seconds = process.uptime().toFixed(1);
  report(`done in ${seconds} s: ${accuracy} of ${digits.heldOut.length} held-out digits correct`);
}

async function survivorsOf(failed: Communicator, error: HcclError): Promise<Communicator> {
  const survivors = await failed.shrink();
  await failed.destroy();
  if (survivors.rank === 0) {
    console.log(`${error.message}\nranks ${survivors.parentRanks?.join(', ')} carry on`);
  }
  return survivors;
}

function saveWeights(folder: string): void {
  const weights = Object.entries(network.getWeights()).map(([name, values]) => {
    return { name, values: [...values] };
  });
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ version: 1, step: trainer.step, weights });
  writeFileSync(join(folder, `rank-${comm.rank}.json`), text);
}

function readArguments(): { steps: number; save?: string } {
  try {
    const { values } = parseArgs({
      options: { steps: { type: 'string', default: '180' }, save: { type: 'string' } },
    });
    if (!/^\d+$/.test(values.steps)) throw new Error('--steps must be a whole number.');
    return { steps: Number(values.steps), save: values.save };
  } catch (error) {
    return fail(`${(error as Error).message}\nUsage: train.ts [--steps COUNT] [--save DIR]`);
  }
}

function report(line: string): void {
  if (comm.rank === 0) console.log(line);
}

function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(1)}%`;
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}
