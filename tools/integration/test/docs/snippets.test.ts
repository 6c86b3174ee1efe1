import { beforeAll, expect, test } from 'vitest';
import { docComments } from './doc-comments.js';
import { isAmong, UNRUN } from './exceptions.js';
import { OutsidePackage } from './outside-package.js';
import { PAGES } from './pages.js';
import { missingLines, unprintedComments } from './shown-output.js';
import { stepsOf } from './steps.js';

const RANKS = 3;

const snippets = [...PAGES, ...(await docComments())]
  .flatMap((page) => stepsOf(page).snippets)
  .filter(({ block }) => !isAmong(UNRUN, block))
  .map((snippet, index) => ({
    ...snippet,
    file: `snippet-${index}.${snippet.block.language}`,
  }));

/** One job runs them all, each on a communicator of its own. */
const JOB = `
import { barrier, init } from '@hccl/ops';

const world = await init();
for (const file of ${JSON.stringify(snippets.map(({ file }) => file))}) {
  const comm = (globalThis.comm = await world.dup());
  console.log('begin', file);
  try {
    await import('./' + file);
    console.log('passed', file);
  } catch (error) {
    console.log(error);
    comm.abort(error);
  }
  await barrier(world);
  await comm.destroy();
}
await world.destroy();
`;

let printed: string;
beforeAll(() => {
  const project = new OutsidePackage(snippets.map(({ block }) => block.text).join(''));
  for (const { file, block } of snippets) project.write(file, block.text);
  project.write('job.ts', JOB);
  const { status, output } = project.runMerged(`HCCL_EXEC_TIMEOUT=30 hccl run -n ${RANKS} job.ts`);
  project.remove();
  expect(status, output).toBe(0);
  // An error names its communicator, unless that is the job's own, as a reader's would be.
  printed = output.replace(/Communicator "world\/dup\d+": /g, '');
});

function outputOf(file: string, rank: number): string {
  const label = `[${rank}] `;
  const own = printed.split('\n').filter((line) => line.startsWith(label));
  const parts = own
    .map((line) => line.slice(label.length))
    .join('\n')
    .split(/^begin /m);
  return parts.find((part) => part.startsWith(`${file}\n`)) ?? '';
}

for (const { file, block, output: shown } of snippets) {
  test(`${block.place} runs, and rank 0 prints what it says`, () => {
    for (let rank = 0; rank < RANKS; rank++)
      expect(outputOf(file, rank)).toContain(`passed ${file}`);
    const output = outputOf(file, 0);
    expect(unprintedComments(block, output), output).toEqual([]);
    if (shown) expect(missingLines(shown, output), output).toEqual([]);
  });
}
