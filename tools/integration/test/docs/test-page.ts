import { freePort } from '@hccl/test-cluster';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isAmong, SLOW } from './exceptions.js';
import { OutsidePackage } from './outside-package.js';
import type { Page } from './pages.js';
import { scriptOf } from './shell-lines.js';
import { missingLines, unprintedComments } from './shown-output.js';
import { type Step, stepsOf } from './steps.js';

/** Follows a page from top to bottom in a user's project, with one test for each `sh` block. */
export function testPage(page: Page, pace: 'quick' | 'slow'): void {
  const isSlow = ({ block }: Step) => isAmong(SLOW, block);
  const steps = stepsOf(page).steps.filter((step) => isSlow(step) === (pace === 'slow'));
  if (steps.length === 0) return;

  describe(page.path, () => {
    let project: OutsidePackage;
    beforeAll(() => {
      project = new OutsidePackage(page.blocks.map(({ text }) => text).join(''));
    });
    afterAll(() => project.remove());

    for (const { block, lines, files, output: shown } of steps) {
      test(`${block.place} ${lines[0]}`, async () => {
        for (const { name, text } of files) project.write(name!, text);
        const { status, output } = project.runMerged(scriptOf(lines, await freePort()));
        expect(status, output).toBe(Number(/# exits with (\d+)\n$/.exec(block.text)?.[1] ?? 0));
        if (shown) expect(missingLines(shown, output), output).toEqual([]);
        for (const file of files) expect(unprintedComments(file, output), output).toEqual([]);
      });
    }
  });
}
