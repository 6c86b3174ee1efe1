import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import {
  allReduce,
  type Communicator,
  createRootInfo,
  explain,
  init,
  initAll,
  type InitOptions,
} from '@hccl/ops';
import type { TuningTable } from '@hccl/ops/plan';
import { readTuningFile } from '@hcomm/coll-comm-mgr/internal';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Row } from '../../src/tune/measure.js';
import { saveTuning } from '../../src/tune/save-tuning.js';
import { BIN, hccl, scratchFolder } from './support.js';

const pathOf = scratchFolder();
let files = 0;
let comms: Communicator[] = [];

afterEach(async () => {
  await Promise.all(comms.splice(0).map((comm) => comm.destroy()));
  vi.restoreAllMocks();
});

function fileOf(content: object | string): string {
  const path = pathOf(`${files++}.json`);
  const text = JSON.stringify({ format: 'hccl-tuning', version: 1, ...(content as object) });
  writeFileSync(path, typeof content === 'string' ? content : text);
  return path;
}

/** One host, and an algorithm for AllReduce of 1 to 4 KiB. */
const tableOf = (ranks: number, algorithm: string, facts = {}): TuningTable => ({
  shape: { ranksPerHost: [ranks], ...facts },
  entries: [{ operator: 'allReduce', minBytes: 1024, maxBytes: 4096, algorithm }],
});
const tuningOf = (...tables: TuningTable[]): string => fileOf({ tables });
const choiceOf = (comm: Communicator, count = 256) =>
  explain(comm, { operator: 'allReduce', count });

async function initEach(
  options: readonly InitOptions[],
): Promise<PromiseSettledResult<Communicator>[]> {
  const [rootInfo, size] = [await createRootInfo({ address: 'localhost' }), options.length];
  const outcomes = await Promise.allSettled(
    options.map((each, rank) => init({ ...each, rank, size, rootInfo })),
  );
  comms = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  return outcomes;
}

describe('the selector', () => {
  it('follows a table at its sizes, on communicators of its shape', async () => {
    const tuningFile = tuningOf(
      tableOf(3, 'Star', { fullMesh: false }),
      tableOf(3, 'Tree'),
      tableOf(2, 'n-b'),
    );
    comms = await initAll(3, { tuningFile });
    const [comm] = comms;
    expect(choiceOf(comm)).toMatchObject({
      algorithm: 'Tree',
      why: 'the tuning file names it for this size',
    });
    expect([255, 1024, 1025].map((count) => choiceOf(comm, count).why.includes('tuning'))).toEqual([
      false,
      true,
      false,
    ]);
    expect(explain(comm, { operator: 'reduce', count: 256 }).why).not.toContain('tuning');
    expect(explain(comm, { operator: 'allReduce', count: 256, algo: 'ring' }).algorithm).toBe(
      'Ring',
    );

    const parts = await Promise.all(comms.map((each) => each.split({ color: each.rank >> 1 })));
    comms.push(...(parts as Communicator[]));
    expect(choiceOf(parts[0]!).algorithm).toBe('NB');
    expect(choiceOf(parts[2]!).why).not.toContain('tuning');
  });

  it.each<[string, InitOptions, RegExp]>([
    ['AHC', {}, /the tuning file does not apply: AHC needs several hosts/],
    ['Wormhole', {}, /does not apply: Wormhole is no algorithm/],
    ['Tree', { deterministic: 'strict' }, /does not apply: Tree cannot reduce in rank order/],
    ['Tree', { algo: 'ring' }, /^HCCL_ALGO asks for it/],
  ])('passes over %s with %o', async (algorithm, options, why) => {
    comms = await initAll(2, { ...options, tuningFile: tuningOf(tableOf(2, algorithm)) });
    expect(choiceOf(comms[0]).algorithm).not.toBe(algorithm);
    expect(choiceOf(comms[0]).why).toMatch(why);
  });

  it('takes the name of an operator in any spelling', async () => {
    const { shape, entries } = tableOf(2, 'Tree');
    const respelled = [{ ...entries[0], operator: 'ALL_REDUCE' }];
    comms = await initAll(2, { tuningFile: tuningOf({ shape, entries: respelled }) });
    expect(choiceOf(comms[0]).algorithm).toBe('Tree');
  });

  it('warns once of an operator that does not exist, and follows the other entries', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
    const { shape, entries } = tableOf(2, 'Tree');
    const misspelt = { ...entries[0], operator: 'allReduse' };
    comms = await initAll(2, { tuningFile: tuningOf({ shape, entries: [misspelt, ...entries] }) });
    expect(warn.mock.calls).toEqual([
      [expect.stringContaining('entries for "allReduse" are ignored'), 'HcclWarning'],
    ]);
    expect(choiceOf(comms[0]).algorithm).toBe('Tree');
  });

  it('agrees among ranks whose files differ, are missing or are broken', async () => {
    const paths = [
      undefined,
      tuningOf(tableOf(5, 'Tree')),
      tuningOf(tableOf(5, 'Ring')),
      pathOf('absent'),
      fileOf('{'),
    ];
    await initEach(paths.map((tuningFile) => ({ tuningFile })));
    expect(comms.map((comm) => choiceOf(comm).algorithm)).toEqual(Array(5).fill('Tree'));
    const sums = await Promise.all(
      comms.map((comm) =>
        allReduce(
          comm,
          Float32Array.from({ length: 256 }, (_, i) => i * comm.rank),
        ),
      ),
    );
    for (const sum of sums) expect([...sum]).toEqual(Array.from(sum, (_, i) => 10 * i));
  });

  it('fails on every rank if none can read its file', async () => {
    const outcomes = await initEach([{}, { tuningFile: pathOf('absent') }]);
    const reason = { code: 'HCCL_E_OPEN_FILE_FAILURE', ranks: [1] };
    expect(outcomes).toMatchObject([{ reason }, { reason }]);
    await expect(initAll(1, { tuningFile: pathOf('absent') })).rejects.toThrow(
      'cannot read the tuning file',
    );
  });
});

describe('a tuning file', () => {
  const entry = tableOf(2, 'Ring').entries[0];
  const withEntry = (change: object): object => ({
    tables: [{ shape: { ranksPerHost: [2] }, entries: [{ ...entry, ...change }] }],
  });

  it.each<[object | string, string]>([
    [{ version: 2, tables: [] }, 'version is 2; expected 1'],
    ['{ "version": "1.0", "server_list": [] }', 'format is'],
    ['{ "format": "hccl-tuning", "version": 1, "tables": [', 'cut short'],
    [{ tables: [{ shape: { ranksPerHost: [0] }, entries: [] }] }, 'shape.ranksPerHost[0] is 0'],
    [
      withEntry({ maxBytes: 8 }),
      'tables[0].entries[0].maxBytes is 8; expected an integer from 1024',
    ],
    [withEntry({ algorithm: '\x1b[2J' }), 'expected the name of an algorithm'],
  ])('is refused with its fault: %j', (content, message) => {
    expect(() => readTuningFile(fileOf(content))).toThrow(message);
  });

  it('keeps the other shapes, operators and sizes when it is added to', () => {
    const shape = { ranksPerHost: [2] };
    const wide = { ...entry, minBytes: 0, maxBytes: 1e6 };
    const other = { ...wide, operator: 'reduce' };
    const path = tuningOf(tableOf(3, 'Tree'), { shape, entries: [wide, other] });
    const winners = [
      [100, 'NB'],
      [400, 'NB'],
      [1600, 'RHD'],
    ] as const;
    saveTuning(
      path,
      shape,
      winners.map(([bytes, algorithm]) => ({ operator: 'allReduce', bytes, algorithm })),
    );
    const entries = [
      { ...wide, maxBytes: 24 },
      { ...wide, minBytes: 25, maxBytes: 800, algorithm: 'NB' },
      { ...wide, minBytes: 801, maxBytes: 6400, algorithm: 'RHD' },
      { ...wide, minBytes: 6401 },
      other,
    ];
    expect(readTuningFile(path)).toEqual([{ shape, entries }, tableOf(3, 'Tree')]);
  });
});

describe('hccl tune', () => {
  const QUICK = '--bytes 1K --rounds 2 --sample-ms 1';

  it('times every algorithm, and writes what a job then uses, with a warning to those without', () => {
    const file = pathOf('tuned.json');
    const { stdout, status } = hccl(
      `tune -n 3 --operator all-reduce,scatter ${QUICK} --json -o`,
      file,
    );
    expect(status).toBe(0);
    const { rows } = JSON.parse(stdout) as { rows: Row[] };
    expect(rows.map(({ operator, bytes }) => [operator, bytes])).toEqual([
      ['allReduce', 1024],
      ['scatter', 1020],
    ]);
    const [{ algorithms, algorithm, ratio, default: usual }] = rows;
    const names = algorithms.flatMap((timing) => [timing.algorithm, ...timing.sameAs]);
    expect(names).toEqual(
      expect.arrayContaining(['Mesh', 'Ring', 'RHD', 'NB', 'NHR', 'Star', 'Tree']),
    );
    const defaultSeconds = algorithms.find((timing) => timing.algorithm === usual)!.seconds;
    expect(ratio).toBe(defaultSeconds / Math.min(...algorithms.map(({ seconds }) => seconds)));

    const script = `
      import { explain, init } from ${JSON.stringify(import.meta.resolve('@hccl/ops'))};
      if (process.env.RANK === '1') process.env.HCCL_TUNING_FILE = process.argv[2];
      const comm = await init();
      const { algorithm, why } = explain(comm, { operator: 'allReduce', count: 256 });
      console.log(algorithm, why);
      await comm.destroy();`;
    writeFileSync(pathOf('rank.mjs'), script);
    const job = hccl('run -n 3', pathOf('rank.mjs'), file);
    expect(job.stdout.split(`${algorithm} the tuning file`)).toHaveLength(4);
    expect(job.stderr).toMatch(/Ranks 0 and 2 have another tuning file than rank 1, or none/);
  });

  it('runs under a launcher, and with --dry-run writes nothing', () => {
    const tune = `tune barrier,broadcast --sync ${QUICK} --dry-run -o`.split(' ');
    const { stdout, status } = hccl('run -n 2', BIN, ...tune, pathOf('unwritten.json'));
    expect(status).toBe(0);
    expect(stdout).toMatch(/within 15% of the best at \d of 2 sizes/);
    expect(existsSync(pathOf('unwritten.json'))).toBe(false);
  });

  it('leaves the file as it is when it cannot finish', () => {
    const [good, foreign] = [tuningOf(tableOf(2, 'Tree')), fileOf('{ "name": "mine" }')];
    const before = [good, foreign].map((path) => readFileSync(path, 'utf8'));
    expect(hccl('tune -o', good).stderr).toContain('One rank has nothing to tune');
    expect(hccl('tune -n 2 -o', foreign).stderr).toContain('The file is left as it is');
    expect([good, foreign].map((path) => readFileSync(path, 'utf8'))).toEqual(before);
  });
});
