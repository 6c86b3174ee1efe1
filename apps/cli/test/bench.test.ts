import { fileURLToPath } from 'node:url';
import { run, Running } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';

const HCCL = [process.execPath, fileURLToPath(new URL('../bin/hccl.js', import.meta.url))];
const QUICK = ['--iters', '2', '-w', '1'];

const bench = (words: string) => [...HCCL, 'bench', ...words.split(' '), ...QUICK];

describe.concurrent('hccl bench', () => {
  test("prints nccl-tests' columns", async () => {
    const lines = (await run(bench('all_reduce -n 3 -b 8 -e 1M -f 16'))).trimEnd().split('\n');
    const timings = 'time +algbw +busbw +#wrong';
    const header = new RegExp(`^# +size +count +type +redop +root +${timings} +${timings}`);
    expect(lines.filter((line) => header.test(line))).toHaveLength(1);
    expect(lines).toContain('# Out of bounds values : 0 OK');

    const rows = lines.filter((line) => line[0] !== '#').map((line) => line.trim().split(/ +/));
    expect(rows.map((row) => [...row.slice(0, 5), row[8], row[12]].join(' '))).toEqual(
      [8, 128, 2048, 32_768, 524_288].map((bytes) => `${bytes} ${bytes / 4} fp32 sum -1 0 0`),
    );
  });

  test('reports JSON, with the forced algorithm and bandwidths that follow from the time', async () => {
    const words = 'reduce-scatter -n 3 -b 6K -e 12K -i 6K -d bfloat16 -o max --algo ring --sync';
    const report = JSON.parse(await run(bench(`${words} --json`)));
    expect(report).toMatchObject({ version: 1, ranks: 3, calls: 'sync', wrong: 0 });
    expect(report.rows).toMatchObject([
      { bytes: 6144, count: 1024, dtype: 'bf16', op: 'max', root: null },
      { bytes: 12_288, count: 2048, algorithm: expect.stringMatching(/ring/i) },
    ]);
    const { iterations, seconds, algbw, busbw } = report.rows[1].inPlace;
    expect(iterations).toBe(2);
    expect(algbw / (12_288 / seconds / 1e9)).toBeCloseTo(1);
    expect(busbw / algbw).toBeCloseTo(2 / 3);
  });

  test('runs as one rank under a launcher, and chooses its own iterations', async () => {
    const rank = [...HCCL, 'bench', 'broadcast', '-e', '8', '-r', '1', '--json'];
    rank.push('--engine', 'cpu_ts');
    const report = JSON.parse(await run([...HCCL, 'run', '-n', '2', '--no-labels', ...rank]));
    expect(report).toMatchObject({ ranks: 2, engine: 'CPU_TS', wrong: 0 });
    expect(report.rows).toMatchObject([{ root: 1, outOfPlace: null }]);
    expect(report.rows[0].inPlace.iterations).toBeGreaterThanOrEqual(5);
  });

  test("takes nccl-tests' command lines, where -n counts iterations", async () => {
    const line =
      'bench reduce_perf -b 8 -e 16 -f 2 -n 3 --warmup_iters 1 -c 2 -m 2 -a 1 -r all -d float';
    const rowsOf = async (command: string[]) => {
      const { ranks, wrong, rows } = JSON.parse(await run(command));
      expect([ranks, wrong]).toEqual([2, 0]);
      return rows.map(({ root, bytes, inPlace }) => `${root} ${bytes} ${inPlace.iterations}`);
    };
    const command = [...HCCL, ...line.split(' '), '--json', '-G', '0', '-p', '0'];
    const launched = [...HCCL, 'run', '-n', '2', '--no-labels', ...command, '-g', '1', '-z', '1'];
    for (const each of [launched, [...command, '-g', '2']]) {
      expect(await rowsOf(each)).toEqual(['0 8 3', '0 16 3', '1 8 3', '1 16 3']);
    }
  });

  test.each<[string, RegExp, Record<string, string>?]>([
    ['all-produce -n 2', /no operator "all-produce".*all-reduce/],
    ['reduce -n 2 -r 2', /root is 2/],
    ['reduce -n 2 -b 1M -e 1K', /must not exceed/],
    ['reduce -n 2 -b lots', /such as 8, 16K/],
    ['reduce -n 2 -d int32 -o avg', /avg needs a floating-point type/],
    ['reduce -n 2 -e 8 --algo quick', /quick/],
    ['reduce -n 100', /Leave -n out.*--iters/, { OMPI_COMM_WORLD_SIZE: '2' }],
    ['reduce -g 8', /Give -g 1, and launch 8 times/, { OMPI_COMM_WORLD_SIZE: '2' }],
  ])('refuses %s', async (words, message, env) => {
    const { code, stdout, stderr } = await new Running(bench(words), { env }).done;
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr.split('\n').filter((line) => message.test(line))).toHaveLength(1);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
