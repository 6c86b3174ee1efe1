import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from './browser.js';
import { here, HOSTILE, pageOf, table, useFolder, writeRankTable } from './support.js';

const browser = useBrowser();
const fresh = useFolder();

/** Opens a command's page. The test fails if the page asks for anything or complains. */
async function open(args: string[]) {
  const url = pathToFileURL((await pageOf(fresh('page.html'), args)).path).href;
  const page = await browser().newPage();
  const complaints: string[] = [];
  page.on('request', (request) => request.url() === url || complaints.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const RING = ['verify', '-n', '4', '--operator', 'all-reduce', '--algo', 'ring', '--count', '400'];
const CURVES = ['simulate', 'all-gather', '--bytes', '1K..1M', '--hosts', '4'];
const topo = (name: string) => ['topo', table(name), '--topo', table(`${name}.topo`)];

test.each([
  ['a mesh', topo('v2-2d-mesh')],
  ['three layers', topo('v2-three-layers-eid')],
  ['one rank', ['topo', '-n', '1']],
  ['a large host', ['topo', '-n', '5000']],
  [
    'a benchmark',
    ['bench', 'all-reduce', '-n', '2', '-b', '0', '-e', '1K', '-i', '512', '--iters', '2'],
  ],
  ['a barrier', ['simulate', 'barrier', '--bytes', '0', '--hosts', '3']],
  ['curves', CURVES],
  ['groups', ['simulate', 'all-reduce', '--bytes', '1M', '--hosts', '64', '--algo', 'rhd']],
  ['a sweep', ['verify', '-n', '4', '--operator', 'broadcast']],
  ['failures', ['verify', here('wrong.mjs'), '-n', '3']],
])('the page of %s draws, fits a phone and is accessible in both themes', async (_, args) => {
  const page = await open(args);
  expect(await page.locator('section svg[role=img]').count()).toBeGreaterThan(0);
  expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined/);
  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
  await page.setViewportSize({ width: 400, height: 800 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
});

test('markup in names is shown as text', async () => {
  const page = await open(['topo', writeRankTable(fresh('<i>.json'), [HOSTILE, 'plain'], 2)]);
  expect(await page.locator('figcaption').allTextContents()).toContainEqual(
    expect.stringContaining(HOSTILE),
  );
  expect(await page.title()).toContain('<i>.json');
  expect(await page.locator('img, i').count()).toBe(0);
  expect(await page.evaluate('window.pwned')).toBeUndefined();
});

test('the keyboard steps through an algorithm', async () => {
  const page = await open(RING);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.getByRole('status').textContent();
  };
  const finished = () => page.locator('.cell text', { hasText: 'Σ4' }).count();
  expect(await press()).toMatch(/^Round 1 of 6: 4 messages/);
  expect(await page.locator('.arrow.reduce').count()).toBe(4);
  expect(await press('Tab', 'Tab', 'Enter', 'ArrowRight')).toMatch(/^Round 3/);
  expect(await finished()).toBe(4);
  expect(await press('End', 'ArrowRight')).toMatch(/^Round 6/);
  expect(await finished()).toBe(16);
  expect(await press('Tab', 'Tab', 'ArrowLeft')).toMatch(/^Round 5/);
  expect(await press('Home')).toMatch(/^Start/);
  expect(await finished()).toBe(0);
  await press('Shift+Tab', 'Space');
  await page.getByRole('status').filter({ hasText: 'Round 6' }).waitFor();
});

test('curves have labelled axes, and the keyboard hides one', async () => {
  const page = await open(CURVES);
  const lines = () => page.locator('g[aria-label=line] path').count();
  const series = await page.getByRole('checkbox').count();
  expect(series).toBe(5);
  expect(await page.locator('[aria-label="x-axis tick label"]').first().textContent()).toBe(
    '1 KiB4 KiB16 KiB64 KiB256 KiB1 MiB',
  );
  expect(await lines()).toBe(2 * series);
  for (const key of ['Tab', 'Space']) await page.keyboard.press(key);
  expect(await lines()).toBe(2 * series - 2);
});

test('the other curves are behind a fold, and are drawn when asked for', async () => {
  const page = await open(CURVES);
  await page.getByText(/^\d+ more$/).click();
  await page.getByRole('checkbox').last().check();
  expect(await page.locator('g[aria-label=line] path').count()).toBe(2 * 6);
});

test("the stepper draws each host's ranks together, under its name", async () => {
  const page = await open(['verify', 'all-reduce', '--ranks-per-host', '3,2', '--count', '60000']);
  expect(await page.locator('.host text').allTextContents()).toEqual(['host 0', 'host 1']);
});
