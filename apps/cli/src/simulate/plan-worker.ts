import { parentPort, workerData } from 'node:worker_threads';
import { clusterOf } from './model.js';
import { type Order, planShare } from './shared-planning.js';
import { subjectOf } from './subject.js';

const order = workerData as Order;
const { operator, file, flags } = order.commandLine;
const { callOf } = await subjectOf(operator, clusterOf(file, flags).graph, flags);
parentPort!.postMessage(planShare(callOf(order.bytes), order));
