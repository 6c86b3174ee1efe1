import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../html/browser.js';
import { useFolder } from '../html/support.js';
import { traced } from './support.js';

const browser = useBrowser();
const fresh = useFolder();

/** Runs in DevTools, with the importer of its Performance panel. */
const IMPORT = `async ({ traceEvents }) => {
  const { TraceModel } = await import('./models/trace/trace.js');
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(traceEvents);
  const parsed = model.parsedTrace();
  const { Renderer } = parsed.data ?? parsed;
  const threads = [...Renderer.processes.values()].flatMap(({ threads }) => [...threads.values()]);
  const nesting = (node) => [
    ...(node.entry.ph === 'X' ? [node.entry.cat + ' in ' + node.parent?.entry.cat] : []),
    ...node.children.flatMap(nesting),
  ];
  return {
    threads: threads.map(({ name }) => name).sort(),
    nesting: threads.flatMap(({ tree }) => [...tree.roots].flatMap(nesting)).sort(),
  };
}`;

test.each([
  ['mixed', {}],
  ['mixed', { HCCL_NATIVE: '0' }],
  ['die', {}],
])("Chromium's DevTools import and nest every slice (%s, %o)", async (scenario, env) => {
  const path = fresh('trace.json');
  const { slices } = await traced(path, 4, [scenario], env);
  const page = await browser().newPage();
  await page.goto('devtools://devtools/bundled/trace_app.html');

  expect(slices.length).toBeGreaterThan(20);
  expect(await page.evaluate(`(${IMPORT})(${readFileSync(path, 'utf8')})`)).toEqual({
    threads: [...new Map(slices.map(({ tid, thread }) => [tid, thread])).values()].sort(),
    nesting: slices.map(({ cat, parent }) => `${cat} in ${parent?.cat}`).sort(),
  });
  await page.close();
});
