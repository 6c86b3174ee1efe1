import { parse } from 'node:path';
import { isAmong, UNCHECKED } from './exceptions.js';
import type { CodeBlock, Page } from './pages.js';
import { runnableLines } from './shell-lines.js';

/** An `sh` block, with the files that the page shows before it and the output after it. */
export interface Step {
  readonly block: CodeBlock;
  readonly lines: readonly string[];
  readonly files: readonly CodeBlock[];
  output?: CodeBlock;
}

/** Code with no file name. It runs on every rank of a job, and is given `comm`. */
interface Snippet {
  readonly block: CodeBlock;
  output?: CodeBlock;
}

export const isCode = ({ language }: CodeBlock): boolean => /^[jt]s$/.test(language);

/** Gives every block of a page its part, and throws for one that nothing would check. */
export function stepsOf(page: Page): { steps: Step[]; snippets: Snippet[] } {
  const steps: Step[] = [];
  const snippets: Snippet[] = [];
  let files: CodeBlock[] = [];
  let printing: Step | Snippet | undefined;

  for (const block of page.blocks.filter((each) => !isAmong(UNCHECKED, each))) {
    const before = printing;
    printing = undefined;
    if (block.name !== undefined) {
      files.push(block);
    } else if (isCode(block)) {
      snippets.push((printing = { block }));
    } else if (block.language === 'text' && before) {
      before.output = block;
    } else if (block.language === 'sh') {
      const lines = runnableLines(block);
      if (lines.length === 0) continue;
      steps.push((printing = { block, lines, files }));
      files = [];
    } else {
      throw new Error(
        `${block.place}: nothing checks this block. See docs/internals/contributing.md.`,
      );
    }
  }

  const unused = files[0] ?? steps.flatMap(unusedFiles)[0];
  if (unused) throw new Error(`${unused.place}: the next command does not use ${unused.name}.`);
  return { steps, snippets };
}

function unusedFiles({ lines, files }: Step): CodeBlock[] {
  // A command such as check-arch finds its files by itself.
  if (lines.some((line) => line.includes('check-arch'))) return [];
  return files.filter((file) => {
    const users = [...lines, ...files.filter((other) => other !== file).map(({ text }) => text)];
    return !users.some((text) => text.includes(parse(file.name!).base));
  });
}
