import { statSync } from 'node:fs';
import { tuningShapeOf } from '@hccl/ops/plan';
import { formatBytes } from '../figures.js';
import { isModulePath } from '../operators/load-module.js';
import { checkOutput } from '../output-file.js';
import { printableLines, printJson } from '../terminal.js';
import { Progress } from '../progress.js';
import { checkTuningOutput, saveTuning } from '../tune/save-tuning.js';
import type { SimulateFlags } from './flags.js';
import { type Model, modelOf } from './model.js';
import { Predictor, type Row } from './predict.js';
import { Recorder } from './recorder.js';
import { formatRange, formatRanking } from './report.js';
import type { CommandLine } from './shared-planning.js';
import { type SimulatedCall, subjectOf } from './subject.js';

export async function runSimulate(
  name: string,
  file: string | undefined,
  flags: SimulateFlags,
): Promise<void> {
  const { algo, trace, html, json } = flags;
  const model = modelOf(file, flags);
  const { rankGraph, links, slow, reduceBytesPerSecond = null } = model.options;
  const { operator, isCustom, added, callOf } = await subjectOf(name, rankGraph, flags);
  if (isCustom && flags.saveTuning !== undefined) {
    throw new Error('A tuning file covers only the built-in operators. Leave out --save-tuning.');
  }
  if (!flags.bytes && operator !== 'barrier') {
    throw new Error('Give a size, as in --bytes 64M, or a range, as in --bytes 1K..1G.');
  }
  // Small sizes may round to the same call.
  const calls = [...new Map((flags.bytes ?? [0]).map(callOf).map((c) => [c.bytes, c])).values()];
  checkOutputs(flags, calls.length);

  const progress = new Progress();
  const predictor = new Predictor(
    model.options,
    progress,
    repeatable({ operator: name, file, flags }),
  );
  const recorder = trace === undefined ? undefined : new Recorder(rankGraph);
  const observers = { onStep: recorder?.onStep, onMessage: recorder?.onMessage };
  const rows: Row[] = [];
  try {
    for (const call of calls) rows.push(await predictor.row(call, algo, observers));
  } finally {
    progress.clear();
  }

  const [first] = rows;
  const title = `${operator}${rows.length > 1 ? '' : ` of ${formatBytes(first.bytes)}`}, ${model.name}`;
  if (json) {
    const inputs = { operator, ranks: rankGraph.size, links, slow, reduceBytesPerSecond };
    const results = flags.bytes && flags.bytes.length > 1 ? { rows } : first;
    printJson({ ...inputs, ...results });
  } else {
    const forced = algo !== undefined;
    const table = rows.length > 1 ? formatRange(rows, forced) : formatRanking(first, forced);
    const facts = model.facts.map((fact) => fact.join(': '));
    console.log(printableLines([title, ...facts, '', table].join('\n')));
  }

  const tell = (text: string): void => (json ? console.error : console.log)(printableLines(text));
  if (flags.saveTuning !== undefined) {
    const winners = rows.map(({ bytes, algorithms }) => ({ ...algorithms[0], operator, bytes }));
    saveTuning(flags.saveTuning, tuningShapeOf(rankGraph), winners);
    tell(
      `\nSaved the fastest algorithms in ${flags.saveTuning}. Set HCCL_TUNING_FILE to use them.`,
    );
  }
  if (recorder) {
    const { writeChromeTrace } = await import('../trace/chrome-trace.js');
    const { formatSummary } = await import('../trace/summary.js');
    const details = { algorithm: first.algorithm, bytes: first.bytes };
    const timeline = recorder.timeline(title, { name: operator, details });
    tell(`\n${formatSummary(writeChromeTrace(trace!, timeline))}`);
  }
  if (html !== undefined)
    await writePage(html, title, model, calls[0], rows, added, algo !== undefined);
}

/** A pipe can be read only once, and a user's module does not expect to be run twice. */
function repeatable(commandLine: CommandLine): CommandLine | undefined {
  const { operator, file, flags } = commandLine;
  const inputs = [
    file,
    flags.topo,
    Number(flags.skew) >= 0 ? undefined : flags.skew,
    process.env.HCCL_TUNING_FILE,
  ];
  const rereadable = inputs.every(
    (path) => !path || statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  return rereadable && !isModulePath(operator) ? commandLine : undefined;
}

function checkOutputs({ algo, trace, html, saveTuning }: SimulateFlags, sizes: number): void {
  if (trace !== undefined && sizes > 1) throw new Error('--trace shows one call. Give one size.');
  if (saveTuning !== undefined && algo !== undefined) {
    throw new Error('--save-tuning compares all algorithms. Leave out --algo.');
  }
  for (const path of [trace, html]) if (path !== undefined) checkOutput(path);
  if (saveTuning !== undefined) checkTuningOutput(saveTuning);
}

async function writePage(
  path: string,
  title: string,
  { facts, options }: Model,
  call: SimulatedCall,
  rows: readonly Row[],
  own: readonly string[],
  forced: boolean,
): Promise<void> {
  const { writeSimulationPage } = await import('../html/simulation-page.js');
  const points = rows.flatMap(({ bytes, algorithms }) =>
    algorithms.map(({ algorithm, seconds, chosen }) => ({
      algorithm,
      bytes,
      seconds,
      chosen: chosen && !forced,
    })),
  );
  const algorithms = [...new Set(points.map(({ algorithm }) => algorithm))].map((name) => ({
    name,
    points: points.filter(({ algorithm }) => algorithm === name),
  }));
  const graph = options.rankGraph;
  const [{ bytes, ...first }] = rows;
  const { algorithm } = first.algorithms.find((each) => own.includes(each.algorithm)) ?? first;
  const stepped = {
    title: `${algorithm} at ${formatBytes(bytes)}`,
    graph,
    ranks: () => Array.from({ length: graph.size }, (_, rank) => call.virtualRank(rank, algorithm)),
  };
  writeSimulationPage(path, { title, facts, algorithms, own, stepped });
}
