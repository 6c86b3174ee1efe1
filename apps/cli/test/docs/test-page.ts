import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OutsidePackage, REPOSITORY } from './outside-package.js';

export interface CodeBlock {
  readonly language: string;
  readonly text: string;
  /** Of its opening fence, from 1. */
  readonly line: number;
}

export function codeBlocksOf(markdown: string): CodeBlock[] {
  return [...markdown.matchAll(/^```(\w*).*\n([^]*?)^```$/gm)].map((match) => ({
    language: match[1],
    text: match[2],
    line: markdown.slice(0, match.index).split('\n').length,
  }));
}

/** Finds the lines of `text` in that order. Spaces match any spaces, and `…` the rest of a line. */
export function patternOf(text: string): RegExp {
  const lines = text.trim().split('\n');
  const escaped = lines.map((line) => line.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const loose = escaped.map((line) => line.replace(/ +/g, ' +').replaceAll('…', '.*'));
  return new RegExp(loose.map((line) => `^ *${line} *$`).join('[^]*'), 'm');
}

/**
 * Follows a page from top to bottom in a user's project, with one test for each `sh` block.
 *
 * - A `js` or `ts` block starts with `// NAME`, and is saved under that name.
 * - An `sh` block is run. It must fail if it ends in `# fails`, and succeed otherwise.
 * - A `text` block after it holds lines of its output.
 */
export function testPage(path: string): void {
  const blocks = codeBlocksOf(readFileSync(join(REPOSITORY, path), 'utf8'));
  let project: OutsidePackage;
  beforeAll(() => void (project = new OutsidePackage()));
  afterAll(() => project.remove());

  let unsaved: CodeBlock[] = [];
  for (const [index, block] of blocks.entries()) {
    if (/^[jt]s$/.test(block.language)) unsaved.push(block);
    if (block.language !== 'sh') continue;
    const files = unsaved;
    unsaved = [];
    test(`${path}:${block.line} ${block.text.split('\n')[0]}`, () => {
      for (const file of files) project.write(nameOf(path, file), file.text);
      const { status, stdout, stderr } = project.run(block.text);
      const output = stdout + stderr;
      expect(status, output).toBe(block.text.trimEnd().endsWith('# fails') ? 1 : 0);
      const next = blocks.at(index + 1);
      if (next?.language === 'text') expect(output).toMatch(patternOf(next.text));
    });
  }
  if (unsaved.length > 0) throw new Error(`${path}:${unsaved[0].line}: no command follows.`);
}

function nameOf(path: string, { text, line }: CodeBlock): string {
  const [, name] = /^\/\/ ([\w-]+\.[cm]?[jt]s)\n/.exec(text) ?? [];
  if (name === undefined) throw new Error(`${path}:${line}: the block names no file.`);
  return name;
}
