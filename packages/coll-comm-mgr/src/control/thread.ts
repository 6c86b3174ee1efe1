// The control thread's entry. Heartbeats, diagnoses and opening channels go on here while the
// rank's own JavaScript is busy or blocked.
import { workerData } from 'node:worker_threads';
import { keepClock } from '../common/clock.js';
import { failureOf } from '../common/failure.js';
import { Controller } from './commands.js';
import type { Command, ControlThreadData, Notice } from './protocol.js';

const { port, home, clock } = workerData as ControlThreadData;

const post = (notice: Notice): void => port.postMessage(notice);

const controller = new Controller(home, (group, event) => post({ group, event }));
keepClock(clock, () => controller.checkSends());

async function obey({ method, args, request }: Command): Promise<void> {
  try {
    const value = await (controller[method] as (...args: unknown[]) => unknown)(...args);
    if (request !== undefined) post({ request, value });
  } catch (error) {
    if (request === undefined) throw error;
    post({ request, failure: failureOf(error) });
  }
}

port.on('message', (command: Command) => void obey(command));
