import { isAmong, MEASURED } from './exceptions.js';
import type { CodeBlock } from './pages.js';

/**
 * The lines of `shown` that `output` lacks. They must come in order, but ranks may take turns.
 * Spaces match any spaces, and `…` any part of a line.
 */
export function missingLines(shown: CodeBlock, output: string): string[] {
  const printed = output.split('\n');
  const reached = new Map<string | undefined, number>();
  const expected = shown.text.split('\n').map((line) => line.trim());
  return expected.filter((line) => {
    if (line === '' || line === '…') return false;
    const pattern = patternOf(line, isAmong(MEASURED, shown));
    const rank = /^\[\d+\]/.exec(line)?.[0];
    const from = reached.get(rank) ?? 0;
    const at = printed.findIndex((text, index) => index >= from && pattern.test(text));
    if (at >= 0) reached.set(rank, at + 1);
    return at < 0;
  });
}

function patternOf(line: string, anyFigures: boolean): RegExp {
  let source = line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  if (anyFigures) source = source.replace(/\d+(\\\.\d+)?( [mµ]?s\b)?/g, '[\\d.]+( [mµun]?s)?');
  return new RegExp(`^ *${source.replace(/ +(?!\[mµ)/g, ' +').replaceAll('…', '.*')} *$`);
}

/** What the code says it prints, in comments such as `console.log(sum); // 6`. */
export function unprintedComments({ text }: CodeBlock, output: string): string[] {
  const promised = [...text.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]);
  const printed = output.split('\n').map((line) => line.replace(/^\[\d+\] /, ''));
  return promised.filter((line) => !printed.some((each) => patternOf(line, false).test(each)));
}
