import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OutsidePackage } from '../docs/outside-package.js';
import { REPOSITORY } from '../docs/pages.js';

const ALGORITHM = `
registerAlgorithm('allGather', {
  name: 'Mine',
  when: ({ bytes }) => bytes > 1000,
  why: 'it is large',
  run: (schedule, job, blocks) => ring.allGather(schedule, allRanks(job), blocks),
});`;
const IMPORTS = '{ allRanks, registerAlgorithm, ring }';

// It loads its own copy as ESM, and registers with whichever the module loads.
const JOB = `
import { allGather, explain, init } from '@hccl/ops';
const [when, ...modules] = process.argv.slice(2);
const load = () => import(modules[process.env.RANK]);
if (when === 'early') await load();
const comm = await init();
const gather = (count, options) => allGather(comm, new Int32Array(count).fill(comm.rank + 1), options);
const chosen = (count) => explain(comm, { operator: 'allGather', count }).algorithm;
try {
  if (when === 'late') await gather(500).then(load);
  const [large, small] = [await gather(500), await gather(1, { algo: 'mine' })];
  console.log(chosen(1), chosen(500), large[499], large[500], small.join());
} catch (error) {
  console.log(error.code, error.message.split('\\n')[0]);
}
await comm.destroy();`;

let project: OutsidePackage;
beforeAll(() => {
  project = new OutsidePackage();
  for (const name of ['operators.mjs', 'algorithms.mjs', 'mapped.mjs', 'wrong.mjs']) {
    project.write(name, readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8'));
  }
  const halo = join(REPOSITORY, 'apps/examples/src/halo-exchange.ts');
  project.write('halo.ts', readFileSync(halo, 'utf8'));
  project.write('halo.cts', readFileSync(halo, 'utf8'));
  project.write('ring.js', `import ${IMPORTS} from '@hccl/ops/custom';${ALGORITHM}`);
  project.write('ring.cjs', `const ${IMPORTS} = require('@hccl/ops/custom');${ALGORITHM}`);
  project.write('job.js', JOB);
  project.write('empty.js', 'export const one = 1;');
  project.write('broken.js', 'throw new Error("oops");');
});
afterAll(() => project.remove());

function json(line: string, status = 0) {
  const outcome = project.run(`hccl ${line} --json`);
  expect(outcome.status, outcome.stderr).toBe(status);
  return JSON.parse(outcome.stdout);
}

describe('hccl verify', () => {
  test('proves operators with templates, threads and one-sided tasks, and says what it left', () => {
    const { operators, unchecked } = json('verify operators.mjs --ranks-per-host 3,2');
    expect(operators.map(({ operator, algorithms }) => `${operator} ${algorithms}`)).toEqual([
      'addPrevious Default',
      'shift Default',
      'shiftByWriting Default',
      'total Halves,Default',
      'visit Default',
    ]);
    expect(unchecked).toEqual(['shift with other values of by. Try them with --set.']);
  });

  test('proves algorithms that are added to operators of every kind', () => {
    const { operators } = json('verify algorithms.mjs --ranks-per-host 2,1');
    expect(operators).toMatchObject(Array(7).fill({ algorithms: ['Added'], failed: 0 }));
  });

  test('finds each kind of mistake', () => {
    const { failures } = json('verify wrong.mjs -n 2', 1);
    const found = failures.map(({ operator, fault, message }) => [operator, fault ?? message]);
    expect(Object.fromEntries(found)).toEqual({
      deadlocks: 'deadlock',
      keepsOwn: 'wrong-result',
      forgetsNotify: expect.stringMatching(/^(race|unwritten)$/),
      threadsRace: 'race',
      writesBeyond: 'out-of-bounds',
      lonelyChannel: expect.stringContaining('not the other way round'),
      impure: expect.stringContaining('must be pure'),
      trustsStaging: expect.stringContaining("none of the caller's arrays"),
      refusesAll: expect.stringContaining('None of the calls could run'),
      allReduce: 'wrong-result',
      gather: expect.stringContaining('neither starts with nor has received'),
    });
  });

  test("follows loads and stores in peers' memory", () => {
    const { operators, failures } = json('verify mapped.mjs -n 3 -d int32 -o sum', 1);
    expect(operators.map(({ operator, failed }) => [operator, failed > 0])).toEqual([
      ['racy', true],
      ['sumInPlace', false],
    ]);
    expect(failures[0].fault).toBe('race');
  });

  test.each(['halo.ts', 'halo.cts', 'ring.cjs'])('takes %s', (module) => {
    const { operators } = json(`verify ${module} -n 3`);
    expect(operators).toMatchObject([{ failed: 0, calls: expect.toSatisfy((calls) => calls > 3) }]);
  });
});

describe('hccl bench', () => {
  const quick = '-n 2 -w 0 --iters 1';

  test('checks every operator of a module against its declaration', () => {
    const line = `hccl bench operators.mjs ${quick} -b 6 -e 96K -f 16384 -d bf16 -o all --alloc`;
    const { status, stdout, stderr } = project.run(line);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout.match(/values : 0 OK/g)).toHaveLength(5);
    expect(stdout).toMatch(/98304 +49152 +bf16 +avg .* Halves/);
  });

  test('counts the elements that differ from it', () => {
    const { wrong } = json(`bench wrong.mjs --operator keeps-own ${quick} -b 400 -e 400`, 1);
    expect(wrong).toBe(200);
  });

  test('times an added algorithm beside the choice that its rule overrides', () => {
    const { operator, rows, wrong } = json(`bench ring.cjs ${quick} --bytes 8K`);
    expect([operator, rows[0].algorithm, wrong]).toEqual(['allGather', 'Mine', 0]);
    expect(rows[0].builtIn).toMatchObject({ algorithm: 'Mesh', outOfPlace: { wrong: 0 } });
  });

  test('gives an operator mapped memory', () => {
    const line = `bench mapped.mjs --operator sumInPlace ${quick} --bytes 8K --alloc`;
    expect(json(line)).toMatchObject({ wrong: 0, rows: [{ count: 2048 }] });
  });
});

test.each([
  ['verify missing.js', 'There is no module "missing.js"'],
  ['verify empty.js', 'has no operator and no algorithm'],
  ['bench broken.js', 'does not load: oops'],
  ['verify operators.mjs --set bye=2', 'expected one of by'],
  ['bench operators.mjs --json', 'Choose with --operator'],
])('hccl %s is refused', (line, reason) => {
  const { status, stdout, stderr } = project.run(`hccl ${line}`);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(reason);
  expect(stderr).not.toContain('    at ');
});

describe('a registered algorithm', () => {
  const linesOf = (args: string, variables = '') =>
    project.run(`${variables} hccl run -n 2 --no-labels job.js ${args}`).stdout.trim().split('\n');

  test('is one algorithm in its ESM and CommonJS builds, and its rule replaces cached plans', () => {
    expect(linesOf('late ./ring.js ./ring.cjs')).toEqual(Array(2).fill('Mesh Mine 1 2 1,2'));
  });

  test('can be named in HCCL_ALGO', () => {
    const lines = linesOf('early ./ring.cjs ./ring.cjs', 'HCCL_ALGO=allgather=mine');
    expect(lines).toEqual(Array(2).fill('Mine Mine 1 2 1,2'));
  });

  test.each([
    ['none', () => ''],
    [
      'other steps',
      (text: string) =>
        text.replace('=> ring', '=> [1, 2].map(() => ring').replace('blocks),', 'blocks)),'),
    ],
    ['another rule', (text: string) => text.replace('1000', '100')],
  ])('is a mismatch against a rank with %s', (_, change) => {
    project.write('other.js', change(readFileSync(join(project.folder, 'ring.js'), 'utf8')));
    const mismatch =
      /^HCCL_E_PARA Ranks disagree on call 1 \(allGather\): (algorithm|registered) is/;
    const lines = linesOf('early ./ring.js ./other.js');
    expect(lines).toEqual(Array(2).fill(expect.stringMatching(mismatch)));
  });
});
