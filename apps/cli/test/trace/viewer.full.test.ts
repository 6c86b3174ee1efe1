import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../html/browser.js';
import { useFolder } from '../html/support.js';
import { traced } from './support.js';

const browser = useBrowser();
const fresh = useFolder();

/** Runs in chrome://tracing, where `tr` is the viewer's library. */
const IMPORT = `(text) => {
  const model = new tr.Model();
  new tr.importer.Import(model, new tr.importer.ImportOptions()).importTraces([text]);
  const slices = model.getAllThreads().flatMap((thread) => thread.sliceGroup.slices);
  const rankOf = (slice) => slice.parentContainer.parent.pid - 1;
  return {
    warnings: model.importWarnings.map(({ message }) => message),
    nesting: slices.map((slice) => slice.category + ' in ' + slice.parentSlice?.category).sort(),
    arrows: model.flowEvents.map((flow) => rankOf(flow.startSlice) + '>' + rankOf(flow.endSlice)).sort(),
  };
}`;

test.each([
  ['mixed', {}],
  ['mixed', { HCCL_NATIVE: '0' }],
  ['die', {}],
])("Chromium's viewer imports every slice and arrow (%s, %o)", async (scenario, env) => {
  const path = fresh('trace.json');
  const { slices, arrows } = await traced(path, 4, [scenario], env);
  const page = await browser().newPage();
  await page.goto('chrome://chrome-urls');
  const enable = page.getByRole('button', { name: /able internal debugging pages/ });
  if ((await enable.textContent())!.includes('Enable')) await enable.click();
  await page.goto('chrome://tracing');
  await page.waitForFunction('globalThis.tr?.importer?.Import');

  expect(arrows.length).toBeGreaterThan(0);
  expect(await page.evaluate(`(${IMPORT})(${JSON.stringify(readFileSync(path, 'utf8'))})`)).toEqual(
    {
      warnings: [],
      nesting: slices.map(({ cat, parent }) => `${cat} in ${parent?.cat}`).sort(),
      arrows: arrows.map(({ from, to }) => `${from.rank}>${to.rank}`).sort(),
    },
  );
  await page.close();
});
