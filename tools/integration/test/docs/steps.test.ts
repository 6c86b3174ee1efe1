import { expect, test } from 'vitest';
import { docComments } from './doc-comments.js';
import { isAmong, MEASURED, SLOW, UNCHECKED, UNRUN, UNTYPED } from './exceptions.js';
import { PAGES, parsePage } from './pages.js';
import { missingLines, unprintedComments } from './shown-output.js';
import { stepsOf } from './steps.js';

const fenced = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const blockOf = (text: string) => parsePage('new.md', fenced('text', text)).blocks[0];
const stepsIn = (markdown: string) => stepsOf(parsePage('new.md', markdown)).steps;

test.each([
  ['another language', fenced('javascript', '1;'), 'nothing checks'],
  ['output of nothing', fenced('text', '6'), 'nothing checks'],
  ['output of what is not run', fenced('sh', 'srun x') + fenced('text', '6'), 'nothing checks'],
  ['an indented fence', '- a\n\n  ```js\n  1;\n  ```\n', 'a fence must be'],
  ['a file with no command', fenced('js', '// a.js'), 'does not use a.js'],
  ['a file that is passed over', fenced('js', '// a.js') + fenced('sh', 'node b.js'), 'a.js'],
  ['an unknown command', fenced('sh', 'make'), 'does not know'],
])('%s does not escape', (_, markdown, message) => {
  expect(() => stepsIn(markdown)).toThrow(message);
});

test.each([
  'hccl run -n 1 --nnodes 2 --node-rank 1 --master elsewhere x.js',
  'hccl run --rank-table cluster.json --node-rank 1 x.js',
  'RANK=1 WORLD_SIZE=2 MASTER_ADDR=node0 node x.js',
  'npm install @hccl/ops',
])('%s is never run', (line) => {
  expect(stepsIn(fenced('sh', line))).toEqual([]);
});

test('shown output must be printed, in order', () => {
  expect(missingLines(blockOf('a  … c\n…\nd'), 'a b c\nx\nd')).toEqual([]);
  expect(missingLines(blockOf('[0] a\n[1] b'), '[1] b\n[0] a')).toEqual([]);
  expect(missingLines(blockOf('a\nb'), 'b\na')).toEqual(['b']);
  expect(missingLines(blockOf('sum 6'), 'sum 60')).toEqual(['sum 6']);
  expect(unprintedComments(blockOf('console.log(sum); // 6'), '60')).toEqual(['6']);
});

test('each exception is for exactly one block', async () => {
  const blocks = [...PAGES, ...(await docComments())].flatMap((page) => page.blocks);
  const astray = [...UNCHECKED, ...UNTYPED, ...UNRUN, ...MEASURED, ...SLOW].filter(
    (exception) => blocks.filter((block) => isAmong([exception], block)).length !== 1,
  );
  expect(astray).toEqual([]);
});
