import type { Suite } from '../suite.js';
import { oversubscribed, shm, shmAsync, tcp } from './beside-mpi.js';
import { rankTable } from './rank-table.js';
import { hierarchical, shaped } from './shaped-links.js';
import { startup } from './startup.js';

export const SUITES: readonly Suite[] = [
  shm,
  shmAsync,
  tcp,
  oversubscribed,
  shaped,
  hierarchical,
  startup,
  rankTable,
];
