import { allReduce, type Communicator } from '@hccl/ops';
import { allocMemory, type ArrayKind, registerMemory } from '@hccl/ops/custom';
import type { CustomCall, OperatorInfo } from '@hccl/ops/plan';
import {
  type DeclaredResult,
  ELEMENT_BYTES,
  INPUT,
  OUTPUT,
  type Output,
  type Slice,
  STAGING,
} from '@hcomm/plugin-api';
import { printableLines } from '../terminal.js';
import type { Arena } from './arena.js';
import { withoutUndefined } from './calls.js';
import type { Case } from './cases.js';
import { arrayOf, countDifferent } from './elements.js';
import { Patterns } from './patterns.js';
import { countsOf, type Series, type Settings } from './settings.js';
import { POISON } from './trial.js';

/** Where each array starts in its rank's pattern, so that no two hold the same. */
const phaseOf = ({ buffer, offset }: Slice): number => 1009 * buffer + offset;

/** The sizes that a custom operator takes. What they must give is read from its declared result. */
export async function* customCases(
  comm: Communicator,
  info: OperatorInfo,
  settings: Settings,
  series: Series,
  arena: Arena,
): AsyncIterable<Case> {
  const { size, rankGraph } = comm;
  const { planner } = info;
  const { algo, parameters } = settings;
  const root = planner.definition.rooted ? settings.root : undefined;
  const seen = new Set<string>();
  const refusals: string[] = [];

  for (const count of countsOf(settings, series.dtype, size)) {
    const example = { ...series, count, root, algo, parameters };
    const calls = Array.from({ length: size }, (_, rank) => planner.example(example, size, rank));
    const refusal = calls
      .map((call, rank) => planner.refusalOf(call, rankGraph, rank))
      .find(Boolean);
    if (refusal) refusals.push(refusal);
    if (refusal || seen.has(JSON.stringify(calls[0]))) continue;
    seen.add(JSON.stringify(calls[0]));
    yield await caseOf(comm, info, settings, series, calls, arena);
  }

  if (refusals.length === 0) return;
  const which = seen.size === 0 ? 'every size' : `${refusals.length} of the sizes`;
  const note = `${planner.name} refuses ${which}: ${refusals[0]}`;
  if (seen.size === 0) throw new Error(`${note} Give its definition an example().`);
  if (comm.rank === 0) console.error(`hccl: ${printableLines(note)}`);
}

async function caseOf(
  comm: Communicator,
  info: OperatorInfo,
  { sync, algo, alloc }: Settings,
  series: Series,
  calls: readonly CustomCall[],
  arena: Arena,
): Promise<Case> {
  const { rank, rankGraph } = comm;
  const { planner } = info;
  const { inPlace, memory: tags = [] } = planner.definition;
  const { dtype, op, count, root, parameters } = calls[rank];
  const width = ELEMENT_BYTES[dtype];
  const plan = info.explain(comm, calls[rank]);
  const results = calls.map((call, each) => planner.resultOf(call, rankGraph, each));

  const wholes = [...plan.exposed.values()].filter(({ buffer }) => buffer !== STAGING);
  const longest = Float64Array.from(wholes, (whole) => whole.count * width);
  const rooms = await arena.take([...(await allReduce(comm, longest, { op: 'max' }))]);
  const arrays = new Map(wholes.map((w, i) => [w.buffer, rooms[i].subarray(0, w.count * width)]));
  for (const [index, tag] of tags.entries()) {
    const array = arrayOf(arrays.get(STAGING + 1 + index)!, dtype);
    if (!alloc) {
      await registerMemory(comm, tag, array, { dtype });
      continue;
    }
    const Kind = array.constructor as ArrayKind<typeof array>;
    const { buffer, byteLength } = await allocMemory(comm, tag, Kind, array.length, { dtype });
    arrays.set(STAGING + 1 + index, new Uint8Array(buffer, 0, byteLength));
  }

  const data = arrayOf(arrays.get(inPlace ? OUTPUT : INPUT)!, dtype);
  const out = inPlace ? undefined : arrayOf(arrays.get(OUTPUT)!, dtype);
  const options = withoutUndefined({ ...parameters, dtype, op, root, algo, out });
  const operator = sync ? info.callSync : info.call;
  const oracle = new Oracle(series, results, rank, arrays);
  const run = {
    call: () => operator(comm, data, options),
    fill: () => oracle.fill(arrays),
    countWrong: () => oracle.countWrong(),
  };
  return {
    bytes: Math.max(count, plan.outputCount) * width,
    count,
    algorithm: plan.algorithm,
    why: plan.why,
    runOf: (placing) => (placing === (inPlace ? 'inPlace' : 'outOfPlace') ? run : undefined),
  };
}

/** Fills one rank's arrays, and knows from the declared results what a call must leave in them. */
class Oracle {
  readonly #patterns: Patterns;
  readonly #width: number;

  constructor(
    series: Series,
    private readonly results: readonly DeclaredResult[],
    private readonly rank: number,
    private readonly arrays: ReadonlyMap<number, Uint8Array>,
  ) {
    const terms = results
      .flatMap(({ outputs }) => outputs)
      .reduce((most, { sources }) => Math.max(most, sources.length), results.length);
    this.#patterns = new Patterns(series, terms);
    this.#width = ELEMENT_BYTES[series.dtype];
  }

  fill(arrays: ReadonlyMap<number, Uint8Array>): void {
    const { inputs } = this.results[this.rank];
    for (const [buffer, bytes] of arrays) {
      const index = phaseOf({ buffer, offset: 0, count: 0 });
      if (buffer === OUTPUT && !inputs.some((input) => input.buffer === OUTPUT)) bytes.fill(POISON);
      else repeat(bytes, this.#patterns.reduced([{ rank: this.rank, index }], 1));
    }
  }

  /** Whatever is not declared as an output must be unchanged. */
  countWrong(): number {
    const width = this.#width;
    const expected = new Map([...this.arrays].map(([key, is]) => [key, Buffer.alloc(is.length)]));
    this.fill(expected);
    for (const output of this.results[this.rank].outputs) {
      const { buffer, offset, count } = output.target;
      const bytes = expected.get(buffer)?.subarray(offset * width, (offset + count) * width);
      if (bytes) repeat(bytes, this.#periodOf(output));
    }
    const { tolerance } = this.#patterns;
    return [...this.arrays].reduce(
      (sum, [key, actual]) => sum + countDifferent(actual, expected.get(key)!, width, tolerance),
      0,
    );
  }

  #periodOf({ sources, divisor }: Output): Uint8Array {
    const origins = sources.map(({ rank, input }) => {
      const slice = this.results.at(rank)?.inputs.at(input);
      if (!slice) throw badResult();
      return { rank, index: phaseOf(slice) };
    });
    return this.#patterns.reduced(origins, divisor);
  }
}

function repeat({ buffer, byteOffset, length }: Uint8Array, period: Uint8Array): void {
  Buffer.from(buffer, byteOffset, length).fill(period);
}

function badResult(): Error {
  return new Error('The declared result names elements that do not exist. Run hccl verify on it.');
}
