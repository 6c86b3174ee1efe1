import { beforeAll, expect, test } from 'vitest';
import { FOREIGN_NAMES } from './exceptions.js';
import { OutsidePackage } from './outside-package.js';
import { type Page, PAGES, read, SOURCE_FILES } from './pages.js';
import { linesOf } from './shell-lines.js';

const spansOf = ({ prose }: Page) => [...prose.matchAll(/`([^`]+)`/g)].map((match) => match[1]);
const commandsOf = (page: Page) => [
  ...spansOf(page),
  ...page.blocks.filter(({ language }) => language === 'sh').flatMap(linesOf),
];
const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--?[a-z][\w-]*/g) ?? [];
const overPages = (find: (page: Page) => string[]) =>
  PAGES.flatMap((page) => find(page).map((found) => `${page.path}: ${found}`));

const sources = SOURCE_FILES.map(read).join('\n');

/** The flags of each command, from its help. */
const flags = new Map<string, string[]>();
beforeAll(() => {
  const project = new OutsidePackage();
  const helpOf = (command: string) => project.runMerged(`hccl ${command} --help`).output;
  for (const [, command] of helpOf('')
    .split('Commands:')[1]
    .matchAll(/^ {2}(?!help)(\w+)/gm)) {
    const options = helpOf(command).match(/^ {2}-.*?(?= {2}|$)/gm) ?? [];
    flags.set(command, flagsIn(options.join(' ')));
  }
  project.remove();
});

test('every `hccl` command line, run or not, has a real command and real flags', () => {
  const isWrong = (line: string) => {
    // What follows the program of `hccl run` is not its own.
    const own = /\bhccl ([a-z]+)(.*?)(?= \S+\.[cm]?[jt]s\b| (?:hccl|node|sh) |$)/g;
    return [...line.matchAll(own)].some(([, command, rest]) => {
      const known = flags.get(command);
      return !known || flagsIn(rest).some((flag) => !known.includes(flag));
    });
  };
  expect(['hccl walk', 'srun hccl run --gone x.js'].every(isWrong)).toBe(true);
  expect(overPages((page) => commandsOf(page).filter(isWrong))).toEqual([]);
});

test('every flag of `hccl` is on a page that names its command', () => {
  const undocumented = [...flags].flatMap(([command, known]) => {
    const pages = PAGES.map(commandsOf).filter((all) => all.join().includes(`hccl ${command}`));
    const shown = ['--help', ...flagsIn(pages.flat().join(' '))];
    const long = known.filter((flag) => flag.startsWith('--'));
    return long.filter((flag) => !shown.includes(flag)).map((flag) => `${command} ${flag}`);
  });
  expect(undocumented).toEqual([]);
});

test('every flag that stands by itself exists', () => {
  const named = (page: Page) => spansOf(page).filter((span) => span.startsWith('-'));
  const ofHccl = [...flags.values()].flat();
  const isKnown = (flag: string) =>
    ofHccl.includes(flag) ||
    new RegExp(`${flag}(?![\\w-])|\\b${flag.slice(2)}'?: \\{ type`).test(sources);
  expect(
    overPages((page) =>
      named(page)
        .flatMap(flagsIn)
        .filter((f) => !isKnown(f)),
    ),
  ).toEqual([]);
});

test('every `npm run` names a script', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const run = (page: Page) =>
    commandsOf(page)
      .join('\n')
      .match(/(?<=npm run (-s )?)\w[\w:-]*/g);
  expect(overPages((page) => (run(page) ?? []).filter((name) => !(name in scripts)))).toEqual([]);
});

test('every variable, error code and camel-case name in the text is in the sources', () => {
  const words = new Set([...sources.match(/\w+/g)!, ...FOREIGN_NAMES]);
  const ours = /\b(HCCL_[A-Z_]*[A-Z]\b(?!_)|(?!nccl)[a-z]+[A-Z]\w*)/g;
  const unknown = (page: Page) =>
    (spansOf(page).join(' ').match(ours) ?? []).filter(
      (name) => !words.has(name) && !page.blocks.some(({ text }) => text.includes(name)),
    );
  expect(overPages(unknown)).toEqual([]);
});
