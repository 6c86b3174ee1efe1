import { broadcastObject, type Communicator, init } from '@hccl/ops';
import { tuningShapeOf } from '@hccl/ops/plan';
import { choose } from '../choose.js';
import { formatBytes, formatSeconds } from '../figures.js';
import { isModulePath, loadModule } from '../operators/load-module.js';
import { counted } from '../phrases.js';
import { printableLines, printJson } from '../terminal.js';
import { startRanks } from '../start-ranks.js';
import { type TuneFlags, USUAL_OPERATORS } from './flags.js';
import { cellsOf, Measurer, type Row, TUNABLE, type Tunable } from './measure.js';
import { checkTuningOutput, saveTuning } from './save-tuning.js';

/** The default rules are meant to stay within this of the best algorithm. */
const TARGET_RATIO = 1.15;

/** `argument` names operators, or a module. */
export async function tune(argument: string | undefined, flags: TuneFlags): Promise<void> {
  const [module, named] = isModulePath(argument ?? '') ? [argument] : [undefined, argument];
  if (named !== undefined && flags.operator !== undefined) {
    throw new Error('The operators are named twice. Leave out --operator.');
  }
  const known = Object.keys(TUNABLE) as Tunable[];
  const names = (named ?? flags.operator ?? USUAL_OPERATORS)
    .split(',')
    .map((name) => choose('tunable operator', name.trim(), known));
  if (module !== undefined) await loadModule(module);
  if (flags.ranks !== undefined && !flags.asRank) {
    if (!flags.dryRun) checkTuningOutput(flags.output);
    return startRanks(flags.ranks);
  }

  // The default to compare with is that of the rules.
  delete process.env.HCCL_TUNING_FILE;
  delete process.env.HCCL_ALGO;
  const comm = await init();
  try {
    if (comm.size === 1) {
      throw new Error(
        'One rank has nothing to tune. Add -n with the ranks of your job, or use a launcher.',
      );
    }
    await runAsRank(comm, [...new Set(names)], flags);
  } finally {
    await comm.destroy();
  }
}

async function runAsRank(
  comm: Communicator,
  operators: readonly Tunable[],
  flags: TuneFlags,
): Promise<void> {
  const { output, dryRun, json } = flags;
  const saves = comm.rank === 0 && !dryRun;
  const problem = await broadcastObject(comm, saves ? problemWith(output) : undefined);
  if (problem) throw new Error(problem);

  const say = (text: string): void => {
    if (comm.rank === 0) (json ? console.error : console.log)(printableLines(text));
  };
  const cells = operators.flatMap((operator) => cellsOf(operator, flags.bytes, comm.size));
  const measurer = new Measurer(comm, flags, Math.max(...cells.map(({ bytes }) => bytes)));
  const shape = tuningShapeOf(comm);
  say(`Tuning ${counted(comm.size, 'rank')} on ${counted(shape.ranksPerHost.length, 'host')}.\n`);
  say(formatLine('operator', 'size', 'default', 'time', 'best', 'time', 'ratio'));
  const rows: Row[] = [];
  for (const cell of cells) {
    // Until V8 has optimised an operator, whichever algorithm is timed first looks slow.
    if (cell.operator !== rows.at(-1)?.operator) await measurer.measure(cell);
    rows.push(await measurer.measure(cell));
    say(formatRow(rows.at(-1)!));
  }
  if (comm.rank !== 0) return;

  const worstRatio = Math.max(...rows.map(({ ratio }) => ratio));
  const within = rows.filter(({ ratio }) => ratio <= TARGET_RATIO).length;
  say(
    `\nThe default is within 15% of the best at ${within} of ${counted(rows.length, 'size')}, ` +
      `and at worst takes ${worstRatio.toFixed(2)} times as long.`,
  );
  if (json) printJson({ ranks: comm.size, shape, worstRatio, rows });
  if (!saves) return;
  saveTuning(output, shape, rows);
  say(`Saved in ${output}. Set HCCL_TUNING_FILE to use it.`);
}

function problemWith(path: string): string | undefined {
  try {
    checkTuningOutput(path);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function formatRow({ operator, bytes, default: usual, best, ratio, algorithms }: Row): string {
  const timeOf = (name: string): string =>
    formatSeconds(algorithms.find(({ algorithm }) => algorithm === name)!.seconds);
  const verdict = `${ratio.toFixed(2)}${ratio > TARGET_RATIO ? ' !' : ''}`;
  return formatLine(
    operator,
    formatBytes(bytes),
    usual,
    timeOf(usual),
    best,
    timeOf(best),
    verdict,
  );
}

/** Widths are fixed, since each line is printed as soon as it is measured. Negative is left-aligned. */
function formatLine(...cells: string[]): string {
  const widths = [-13, 9, -17, 9, -17, 9, 0];
  const pad = (cell: string, at: number): string =>
    widths[at] < 0 ? cell.padEnd(-widths[at]) : cell.padStart(widths[at]);
  return cells.map(pad).join('  ');
}
