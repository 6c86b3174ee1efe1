import type { Program, RankGraph } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { ASK_VERIFIER, Cluster } from './cluster.js';
import type { SimulatedMessage, SimulatedStep } from './events.js';
import { factorOf, type LinkSpeed, Network, type Slowdown } from './network.js';
import { type CondensedProgram, type Script, ScriptWriter } from './script.js';
import { Thread } from './thread.js';

/** One rank's part in a simulated call. A `VirtualRank` will do. */
export interface SimulatedRank {
  /** One program per thread, whole or from `condenseProgram`. */
  readonly threads: readonly (Program | CondensedProgram)[];
}

/** The options of `simulate`. */
export interface SimulateOptions {
  /** The cluster. */
  readonly rankGraph: RankGraph;
  /** The speeds, by layer. Each layer that carries a message needs an entry. */
  readonly links: Readonly<Record<number, LinkSpeed>>;
  /** How fast a thread combines one operand with another. By default reducing is free. */
  readonly reduceBytesPerSecond?: number;
  /** Ranks and links that are slower than the rest. */
  readonly slow?: readonly Slowdown[];
  /** Every window of a message pays the latency. By default only the last does. */
  readonly latencyPerWindow?: boolean;
  /** Called often, with the fraction of all tasks that have started. */
  readonly onProgress?: (fraction: number) => void;
  /** Called as each step ends. */
  readonly onStep?: (step: SimulatedStep) => void;
  /** Called as each message arrives. */
  readonly onMessage?: (message: SimulatedMessage) => void;
}

/** The predicted time and traffic of a call. */
export interface SimulateReport {
  /** From when all ranks start until the last has finished. */
  readonly seconds: number;
  /** When each rank finishes. */
  readonly secondsByRank: readonly number[];
  /** What was sent, read or written, with each window counted as a message. */
  readonly messages: number;
  /** The bytes that they carry. */
  readonly bytes: number;
}

const TASKS_PER_PROGRESS = 4096;

/**
 * Predicts how long the programs of all ranks take. It keeps little of each program, so a generator
 * that plans one rank at a time serves thousands of ranks.
 */
export function simulate(ranks: Iterable<SimulatedRank>, options: SimulateOptions): SimulateReport {
  const { rankGraph, links, reduceBytesPerSecond = Infinity, onProgress, onStep } = options;
  const { latencyPerWindow = false, slow = [], onMessage } = options;
  if (!(reduceBytesPerSecond > 0)) {
    refuse(`reduceBytesPerSecond is ${reduceBytesPerSecond}; expected a number above 0.`);
  }
  let [allTasks, started, reported] = [0, 0, 0];
  const onTasks = (count: number): void => {
    if ((started += count) < reported + TASKS_PER_PROGRESS) return;
    onProgress?.((reported = started) / allTasks);
  };
  const { size } = rankGraph;
  const network = new Network(rankGraph, links, slow);
  const observer = { onStep, onMessage, onTasks };
  const reduceRates = Array.from(
    { length: size },
    (_, rank) => reduceBytesPerSecond / factorOf(slow, rank),
  );
  const cluster = new Cluster(size, network, reduceRates, latencyPerWindow, observer);

  const writer = new ScriptWriter();
  const threads: Thread[] = [];
  let rank = 0;
  for (const { threads: programs } of ranks) {
    for (const [index, program] of programs.entries()) {
      const script = 'script' in program ? (program.script as Script) : writer.write(program);
      checkPeers(script, rank, size);
      allTasks += script.tasks.length * script.passes;
      threads.push(new Thread(rank, index, script, cluster));
    }
    rank++;
  }
  if (rank !== size) refuse(`There are programs for ${rank} ranks; the rank graph has ${size}.`);
  cluster.run(threads);

  const secondsByRank = Array<number>(size).fill(0);
  for (const { rank, step, endedAt } of threads) {
    if (endedAt === undefined)
      refuse(`Rank ${rank} waits for ever in step ${step}. ${ASK_VERIFIER}`);
    secondsByRank[rank] = Math.max(secondsByRank[rank], endedAt);
  }
  const sender = cluster.strandedSender();
  if (sender !== undefined) refuse(`Nothing receives a message of rank ${sender}. ${ASK_VERIFIER}`);
  const seconds = secondsByRank.reduce((most, each) => Math.max(most, each), 0);
  return { seconds, secondsByRank, messages: cluster.messages, bytes: cluster.bytes };
}

function checkPeers({ tasks }: Script, rank: number, size: number): void {
  for (const { peers } of tasks) {
    for (const peer of peers) {
      if (Number.isInteger(peer) && peer >= 0 && peer < size) continue;
      refuse(`Rank ${rank} names rank ${peer}; expected 0 to ${size - 1}.`);
    }
  }
}
