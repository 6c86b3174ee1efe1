import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import {
  exists,
  GENERATED_PAGES,
  PACKAGES,
  type Page,
  PAGES,
  parsePage,
  read,
  readPage,
  SOURCE_FILES,
} from './pages.js';
import { isCode, stepsOf } from './steps.js';

/** The links that stay in the repository. */
function linksOf({ prose }: Page): string[] {
  const found = prose.replace(/`[^`\n]*`/g, '').matchAll(/(?<!\\)\]\(([^)\s]+)\)|^\[.+\]: (\S+)/gm);
  return [...found].map((match) => match[1] ?? match[2]).filter((link) => !/^https?:/.test(link));
}

/** As GitHub makes them. */
function anchorsOf({ prose }: Page): Set<string> {
  const anchors = new Set([...prose.matchAll(/<a id="(.+?)"/g)].map((match) => match[1]));
  for (const [, heading] of prose.matchAll(/^#+ (.*)/gm)) {
    const plain = heading.replace(/\]\(.*?\)/g, '').toLowerCase();
    const slug = plain.replace(/[^\p{L}\d _-]/gu, '').replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

const pages = new Map([...PAGES, ...GENERATED_PAGES.map(readPage)].map((p) => [p.path, p]));
const anchors = new Map([...pages].map(([path, page]) => [path, anchorsOf(page)]));

function brokenLinks(page: Page): string[] {
  return linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const path = file === '' ? page.path : join(dirname(page.path), file);
    return anchor === undefined ? !exists(path) : !anchors.get(path)?.has(anchor);
  });
}

test('links and anchors resolve', () => {
  const broken = [...pages.values()].flatMap((page) =>
    brokenLinks(page).map((link) => `${page.path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('a wrong page and a wrong anchor are found', () => {
  const text = '[a](gone.md), [b](operators.md#gone) and [`c`](operators.md#rules)';
  expect(brokenLinks(parsePage('docs/new.md', text))).toEqual(['gone.md', 'operators.md#gone']);
});

test('the README links to every page of the manual and of docs/internals', () => {
  const linked = linksOf(pages.get('README.md')!).map((link) => link.split('#')[0]);
  const manual = PAGES.map(({ path }) => path).filter((path) => path.startsWith('docs/'));
  expect(manual.filter((path) => !linked.includes(path))).toEqual([]);
});

test('code and READMEs name only pages that exist', () => {
  const texts = [...SOURCE_FILES, ...PAGES.map(({ path }) => path)];
  const missing = texts.flatMap((path) =>
    (read(path).match(/\bdocs\/[\w/-]+\.md/g) ?? [])
      .filter((page) => !exists(page))
      .map((page) => `${path}: ${page}`),
  );
  expect(missing).toEqual([]);
});

test.for(PACKAGES.filter(({ published }) => published))(
  'the README of $name stands alone on npm, with an example that runs',
  ({ folder, name }) => {
    const page = readPage(`${folder}/README.md`);
    expect(linksOf(page).filter((link) => !link.startsWith('#'))).toEqual([]);
    expect(stepsOf(page).steps).not.toEqual([]);

    const installed = page.blocks.flatMap(({ text }) =>
      /^npm install .*/m.exec(text)?.[0].split(' '),
    );
    const code = page.blocks.filter(isCode).map(({ text }) => text);
    const imported = code.join('').match(/(?<=from ')@h(ccl|comm)\/[\w-]+/g) ?? [];
    expect(installed).toEqual(expect.arrayContaining([name, ...imported]));
  },
);
