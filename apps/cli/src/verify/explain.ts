import { formatProgram, type Program, repeatOf } from '@hcomm/plugin-api';
import { chooseType } from '../choose-type.js';
import { writeCallPage } from '../html/verify-page.js';
import { type Plannable, programsOf, type RankPlan } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';
import { printableLines, printJson } from '../terminal.js';
import { settingsOfJob } from '../variables.js';
import type { Cluster } from './clusters.js';
import { type TrialReport, verifyTrial } from './trial.js';

export interface ExplainFlags {
  readonly algo?: string;
  readonly set?: Trial['parameters'];
  readonly dtype?: string;
  readonly root?: number;
  readonly print?: number | true;
  readonly json?: boolean;
  readonly html?: string;
}

/** Slices over all ranks and passes. The verifier keeps a record of each. */
const MAX_SLICES = 2 ** 22;

/** Says what one call runs and why, and verifies it. */
export function explain(
  { name, graph }: Cluster,
  subject: Plannable,
  count: number,
  { algo, set: parameters, dtype: type = 'fp32', root, print, json, html }: ExplainFlags,
): void {
  if (typeof print === 'number' && print >= graph.size) {
    throw new Error(`--print names rank ${print}; expected 0 to ${graph.size - 1}.`);
  }
  const settings = settingsOfJob();
  const dtype = chooseType(type);
  const trial: Trial = { dtype, count, root, algo, parameters, settings };
  const planAt = (rank: number): RankPlan => subject.plan(trial, graph, rank);
  const operator = subject.name;
  const elements = subject.planner?.example(trial, graph.size, 0).count ?? count;

  const { algorithm, why } = planAt(0);
  if (!json) {
    console.log(`${operator} of ${elements} ${dtype} on ${printableLines(name)}`);
    console.log(`Algorithm: ${algorithm} (${printableLines(why)})`);
  }
  const ranks = [...Array(graph.size).keys()];
  let slices = 0;
  const tooMany = (program: Program): boolean => (slices += slicesOf(program)) > MAX_SLICES;
  if (ranks.some((rank) => planAt(rank).threads.some(tooMany))) {
    throw new Error(`${algorithm} is too large to verify here. Lower --count, or the ranks.`);
  }

  const drawn = {
    title: `${operator} of ${elements} ${dtype} on ${name}`,
    ranks: () => programsOf(subject, trial, graph).ranks,
  };
  let report: TrialReport;
  try {
    report = verifyTrial(subject, trial, graph);
  } catch (error) {
    if (html !== undefined) writeCallPage(html, { ...drawn, error }, { algorithm, why });
    throw error;
  }
  if (html !== undefined) writeCallPage(html, drawn, { algorithm, why }, report);
  const { messages, bytes } = report;
  const programs = ranks
    .filter((rank) => print === true || print === rank)
    .map((rank) => ({ rank, listing: listingOf(planAt(rank)) }));
  if (json) {
    const call = { cluster: name, operator, count: elements, dtype };
    return printJson({ ok: true, ...call, algorithm, why, messages, bytes, programs });
  }
  console.log(`Verified: ${messages} messages carry ${bytes} bytes.`);
  for (const { rank, listing } of programs) console.log(`\nrank ${rank}: ${listing}`);
}

function listingOf({ threads }: RankPlan): string {
  const heading = (thread: number): string => (threads.length > 1 ? `thread ${thread}: ` : '');
  return threads.map((program, thread) => heading(thread) + formatProgram(program)).join('\n');
}

function slicesOf(program: Program): number {
  let slices = program.steps.length;
  for (const task of program.steps.flat()) {
    if (task.kind === 'send') slices += task.source.length;
    if (task.kind === 'fold') slices += task.target.length;
  }
  return slices * repeatOf(program).passes;
}
