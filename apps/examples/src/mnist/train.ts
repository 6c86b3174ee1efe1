// Trains a digit classifier on all ranks, and carries on without those that die.
//
//   npx hccl run -n 4 --keep-going apps/examples/src/mnist/train.ts
//     [--steps 180] [--batch 128] [--save DIR]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { HcclError, init, type Communicator } from '@hccl/ops';
import { loadDigits } from './digits.js';
import { Network } from './network.js';
import { Trainer } from './trainer.js';

const REPORT_EVERY = 20;

const { steps, batch, save } = readArguments();
let comm = await init();
if (comm.size > batch) fail(`A batch of ${batch} is too small for ${comm.size} ranks.`);
console.log(`rank ${comm.rank} of ${comm.size}, pid ${process.pid}`);

const digits = loadDigits();
const network = await Network.create(comm.rank + 1);
const trainer = new Trainer(network, digits, batch);
const stepMs: number[] = [];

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
  report(`training from step ${trainer.step} on ${comm.size} ranks, ${batch} digits a step`);
  while (trainer.step < steps) {
    const began = performance.now();
    const loss = await trainer.trainStep(comm);
    stepMs.push(performance.now() - began);
    if (trainer.step % REPORT_EVERY !== 0) continue;
    const accuracy = percent(await trainer.accuracy(comm));
    const progress = `${String(trainer.step).padStart(String(steps).length)}/${steps}`;
    report(`step ${progress}  loss ${loss.toFixed(3)}  accuracy ${accuracy}`);
  }
  const accuracy = percent(await trainer.accuracy(comm));
  if (stepMs.length > 0)
    report(`a step took ${mean(stepMs.slice(stepMs.length / 2)).toFixed(2)} ms once warm`);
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
  const weights = network
    .getWeights()
    .map((values, layer) => ({ name: `layer${layer}`, values: [...values] }));
  mkdirSync(folder, { recursive: true });
  const text = JSON.stringify({ version: 1, step: trainer.step, weights });
  writeFileSync(join(folder, `rank-${comm.rank}.json`), text);
}

function readArguments(): { steps: number; batch: number; save?: string } {
  try {
    const { values } = parseArgs({
      options: {
        steps: { type: 'string', default: '180' },
        batch: { type: 'string', default: '128' },
        save: { type: 'string' },
      },
    });
    if (!/^\d+$/.test(values.steps)) throw new Error('--steps must be a whole number.');
    if (!/^\d+$/.test(values.batch)) throw new Error('--batch must be a whole number.');
    return { steps: Number(values.steps), batch: Number(values.batch), save: values.save };
  } catch (error) {
    return fail(
      `${(error as Error).message}\nUsage: train.ts [--steps COUNT] [--batch DIGITS] [--save DIR]`,
    );
  }
}

function report(line: string): void {
  if (comm.rank === 0) console.log(line);
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(1)}%`;
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}
