// What the pages hold. `pages.full.test.ts` checks what a browser makes of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Walkthrough } from '../../src/html/model.js';
import { hccl, here, HOSTILE, pageOf, table, useFolder, writeRankTable } from './support.js';

const fresh = useFolder();
const page = (...args: string[]) => pageOf(fresh('page.html'), args);

/** By rank and column of `out`: the ranks that it is made of after some rounds. */
function heldAfter({ grid, frames, nodes }: Walkthrough, rounds: number) {
  const held = nodes.map((): (readonly number[])[] => []);
  for (const [rank, column, content] of frames.slice(0, rounds + 1).flatMap(({ cells }) => cells)) {
    held[rank][column] = grid!.contents[content];
  }
  return held.map((row) => row.filter((_, column) => grid!.columns[column].buffer === 'out'));
}

test('a topology has its layers, planes, fabrics and cables', async () => {
  const name = 'v2-two-plane-clos';
  const { sections, html } = await page('topo', table(name), '--topo', table(`${name}.topo`));
  expect(sections('overview')[0].rows.map(({ blocks }) => blocks.length)).toEqual([1, 3, 6]);
  const [outer, inner] = sections('wirings');
  expect(outer.wirings[0].fabrics.map(({ nodes }) => nodes.length)).toEqual([6, 6]);
  expect(inner.wirings.map(({ cables }) => cables.length)).toEqual([1, 1, 1]);
  expect(html).toMatch(/== @observablehq\/plot .*Permission to use.*== d3-selection/s);
});

test('names stay text', async () => {
  const file = writeRankTable(fresh('<b>.json'), [HOSTILE, 'plain'], 2);
  const { html, sections } = await page('topo', file);
  expect(sections('overview')[0].rows[1].blocks[0].label).toBe(HOSTILE);
  expect(html.match(/<\/script|<img|<b>|<!--/gi)).toEqual(['</script', '</script']);
});

test('a large cluster is summarised', async () => {
  const hosts = Array.from({ length: 512 }, (_, host) => `host${host}`);
  const result = await page('topo', writeRankTable(fresh('large.json'), hosts, 8));
  expect(JSON.stringify(result.page).length).toBeLessThan(10_000);
  expect(result.sections('overview')[0].rows[1].blocks).toMatchObject([
    { label: '512 instances of 8 ranks' },
  ]);
  expect(result.sections('wirings')[1].wirings).toMatchObject([
    { alike: expect.stringMatching(/^511 more/) },
  ]);
});

test('a ring is stepped through: reduced in n - 1 rounds, and spread in as many', async () => {
  const { sections } = await page(
    'verify',
    '-n',
    '4',
    '--operator',
    'all-reduce',
    '--algo',
    'ring',
    '--count',
    '512',
  );
  const [walkthrough] = sections('walkthrough') as Walkthrough[];
  expect(walkthrough.frames).toHaveLength(7);
  for (const [round, { arrows }] of walkthrough.frames.slice(1).entries()) {
    const kind = round < 3 ? 'reduce' : 'copy';
    expect(arrows.toSorted((a, b) => a.from - b.from)).toEqual(
      [0, 1, 2, 3].map((from) => ({ from, to: (from + 1) % 4, bytes: 512, kind })),
    );
  }
  expect(heldAfter(walkthrough, 1)[1]).toEqual([[0, 1]]);
  expect(heldAfter(walkthrough, 6)).toEqual(Array(4).fill(Array(4).fill([0, 1, 2, 3])));
});

test('failures open at the step where they happen', async () => {
  const { code, sections } = await page('verify', here('wrong.mjs'), '-n', '3');
  expect(code).toBe(1);
  const [wrong, stuck] = (sections('walkthrough') as Walkthrough[]).map((w) => w.frames[w.opensAt]);
  expect(wrong.fault).toEqual({ nodes: [0], cells: [[0, 1]] });
  expect(wrong.tasks.filter(({ bad }) => bad)).toMatchObject([{ place: 'rank 0, step 0' }]);
  expect(stuck.fault!.nodes).toEqual([0, 1, 2]);
  expect(stuck.arrows).toEqual(
    [0, 1, 2].map((from) => ({ from, to: (from + 1) % 3, bytes: 0, kind: 'stuck' })),
  );
  expect(sections('listing')[1].text).toContain('deadlock');
});

test('many ranks are stepped through in groups, for the first rounds', async () => {
  const { sections } = await page(
    'simulate',
    'all-reduce',
    '--bytes',
    '96K',
    '--hosts',
    '96',
    '--algo',
    'ring',
  );
  const [{ nodes, frames, grid, about }] = sections('walkthrough');
  expect([nodes.length, nodes[1], frames.length, grid]).toEqual([16, '6-11', 151, undefined]);
  expect(frames[1].bytes).toBe(96 * 1024);
  expect(about).toContain('rounds after 150 are left out');
});

test('the curves of a benchmark are its measurements', async () => {
  const { sections, stdout } = await page(
    'bench',
    'all-gather',
    '-n',
    '2',
    '-b',
    '1K',
    '-e',
    '4K',
    '--iters',
    '2',
    '--json',
  );
  const expected = JSON.parse(stdout).rows.flatMap(({ bytes, outOfPlace, inPlace }) =>
    [outOfPlace, inPlace].map(({ seconds, busbw }) => ({
      bytes,
      seconds,
      bytesPerSecond: busbw * 1e9,
    })),
  );
  expect(expected).toHaveLength(6);
  expect(sections('curves')[0].points).toMatchObject(expected);
});

test.each([['topo'], ['verify'], ['bench', 'all-reduce', '-n', '2']])(
  '%s refuses a page that it cannot write',
  async (...args) => {
    expect(await hccl([...args, '--html', join(fresh('none'), 'page.html')]).done).toMatchObject({
      ...{ code: 1, stdout: '' },
      stderr: expect.stringMatching(/^hccl: Cannot write .*: its folder does not exist.\n$/),
    });
  },
);

test('a rank table that is taken for the page is left alone', async () => {
  const file = writeRankTable(fresh('cluster.json'), ['host'], 2);
  expect((await hccl(['topo', '--html', file]).done).stderr).toContain('looks like an input');
  expect(JSON.parse(readFileSync(file, 'utf8')).server_count).toBe('1');
});

test("a forced algorithm is not called the selector's choice", async () => {
  const call = ['simulate', 'all-reduce', '--hosts', '3', '--algo', 'ring', '--bytes'];
  for (const bytes of ['1K', '1K,1M']) {
    const { page } = await pageOf(fresh('page.html'), [...call, bytes]);
    expect(JSON.stringify(page)).not.toMatch(/selector|Selected|"marked":true/);
  }
});
