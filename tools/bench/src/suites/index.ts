import type { Suite } from '../suite.js';
import { oversubscribed, shm, shmAlloc, shmAsync, tcp, typescript } from './beside-peers.js';
import { ccu } from './ccu.js';
import { encryption } from './encryption.js';
import { graph } from './graph.js';
import { kernels } from './kernels.js';
import { copyLimit, linear } from './large-arrays.js';
import { messages } from './messages.js';
import { allocation, eventLoop, firstCalls, memory, newSize } from './overheads.js';
import { rankTable } from './rank-table.js';
import { search } from './search.js';
import { hierarchical, shaped, wire } from './shaped-links.js';
import { simulatorChoices } from './simulator-choices.js';
import { simulatorAccuracy, simulatorScale } from './simulator.js';
import { startup } from './startup.js';
import { languageModel, mnist } from './training.js';
import { webgpu } from './webgpu.js';
import { workers, workersAlloc } from './workers.js';

export const SUITES: readonly Suite[] = [
  shm,
  shmAsync,
  shmAlloc,
  tcp,
  oversubscribed,
  typescript,
  workers,
  workersAlloc,
  copyLimit,
  linear,
  kernels,
  eventLoop,
  allocation,
  firstCalls,
  newSize,
  memory,
  graph,
  messages,
  ccu,
  mnist,
  languageModel,
  webgpu,
  search,
  encryption,
  shaped,
  wire,
  hierarchical,
  startup,
  rankTable,
  simulatorAccuracy,
  simulatorChoices,
  simulatorScale,
];
