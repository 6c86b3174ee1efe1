import { formatProgram, type Program, type RankGraph } from '@hcomm/plugin-api';
import { writeCallPage } from '../html/verify-page.js';
import { type Plannable, programsOf, type RankPlan } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';
import { printableLines, printJson } from '../terminal.js';
import { settingsOfJob } from '../variables.js';
import type { Cluster } from './clusters.js';
import { purePlan } from './purity.js';
import { type TrialReport, verifyTrial, workOf } from './trial.js';

export interface ExplainFlags {
  readonly algo?: string;
  readonly set?: Trial['parameters'];
  readonly dtype?: string;
  readonly op?: string;
  readonly wire?: Trial['wire'];
  readonly root?: number;
  readonly print?: number | true;
  readonly json?: boolean;
  readonly html?: string;
}

/** Slices over all ranks and passes. The verifier keeps a record of each. */
const MAX_SLICES = 2 ** 22;

/** Says what one call runs and why, and verifies it. `own` are the algorithms of a module. */
export function explain(
  { name, graph }: Cluster,
  subject: Plannable,
  own: readonly string[],
  { dtype, op, count }: Pick<Trial, 'dtype' | 'op' | 'count'>,
  { algo, set: parameters, root, wire, print, json, html }: ExplainFlags,
): void {
  if (typeof print === 'number' && print >= graph.size) {
    throw new Error(`--print names rank ${print}; expected 0 to ${graph.size - 1}.`);
  }
  if (subject.planner && wire) throw new Error('--wire is for the built-in operators.');
  const settings = settingsOfJob();
  const asked: Trial = { dtype, op, count, root, algo, wire, parameters, settings };
  const selected = purePlan(subject, asked, graph, 0).algorithm;
  const able = algo === undefined ? ableOf(subject, own, asked, graph) : [];
  // Whoever names a module wants to hear of its algorithm, whatever the selector takes.
  const forced = able.includes(selected) ? undefined : able.at(0);
  const trial = forced === undefined ? asked : { ...asked, algo: forced };
  const planAt = (rank: number): RankPlan => subject.plan(trial, graph, rank);
  const operator = subject.name;
  const elements = subject.planner?.example(trial, graph.size, 0).count ?? count;

  const { algorithm, why: reason } = purePlan(subject, trial, graph, 0);
  const why = forced ? `the module adds it; the selector takes ${selected}` : reason;
  const others = able.filter((each) => each !== algorithm);
  if (!json) {
    console.log(`${operator} of ${elements} ${dtype} on ${printableLines(name)}`);
    console.log(`Algorithm: ${algorithm} (${printableLines(why)})`);
  }
  const ranks = [...Array(graph.size).keys()];
  checkSize(subject, trial, graph, algorithm);

  const drawn = {
    title: `${operator} of ${elements} ${dtype} on ${name}`,
    ranks: () => programsOf(subject, trial, graph).ranks,
    graph,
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
  // The selector of a custom operator has taken one of the user's own algorithms already.
  const alsoVerified = subject.planner ? [] : others;
  for (const other of alsoVerified) verifyOther(subject, { ...asked, algo: other }, graph);
  const unchecked = (algo === undefined ? own : [])
    .filter((each) => each !== algorithm && !alsoVerified.includes(each))
    .map(
      (each) =>
        `${operator} with ${each}${able.includes(each) ? '. Try it with --algo' : ', which cannot run this call'}.`,
    );
  if (json) {
    const call = { cluster: name, operator, count: elements, dtype, op };
    return printJson({
      ok: true,
      ...call,
      algorithm,
      why,
      messages,
      bytes,
      programs,
      alsoVerified,
      unchecked,
    });
  }
  console.log(`Verified: ${messages} messages carry ${bytes} bytes.`);
  if (alsoVerified.length > 0) console.log(`Also verified: ${alsoVerified.join(', ')}.`);
  for (const note of unchecked) console.log(`Not checked: ${note}`);
  for (const { rank, listing } of programs) console.log(`\nrank ${rank}: ${listing}`);
}

/** Those of a module's algorithms that can run the call. Throws if it has some, and none can. */
function ableOf(
  subject: Plannable,
  own: readonly string[],
  trial: Trial,
  graph: RankGraph,
): string[] {
  const able = subject.algorithmsFor(trial, graph).filter((name) => own.includes(name));
  // Planning says why it refuses.
  if (own.length > 0 && able.length === 0) subject.plan({ ...trial, algo: own[0] }, graph, 0);
  return able;
}

function checkSize(subject: Plannable, trial: Trial, graph: RankGraph, algorithm: string): void {
  let slices = 0;
  const tooMany = (program: Program): boolean => (slices += workOf(program)) > MAX_SLICES;
  for (let rank = 0; rank < graph.size; rank++) {
    if (!subject.plan(trial, graph, rank).threads.some(tooMany)) continue;
    throw new Error(`${algorithm} is too large to verify here. Lower --count, or the ranks.`);
  }
}

function verifyOther(subject: Plannable, trial: Trial & { algo: string }, graph: RankGraph): void {
  try {
    purePlan(subject, trial, graph, 0);
    checkSize(subject, trial, graph, trial.algo);
    verifyTrial(subject, trial, graph);
  } catch (cause) {
    throw new Error(`${subject.name} with ${trial.algo}: ${(cause as Error).message}`, { cause });
  }
}

function listingOf({ threads }: RankPlan): string {
  const heading = (thread: number): string => (threads.length > 1 ? `thread ${thread}: ` : '');
  return threads.map((program, thread) => heading(thread) + formatProgram(program)).join('\n');
}
