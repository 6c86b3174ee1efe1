import { join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { docComments } from './doc-comments.js';
import { isAmong, UNTYPED } from './exceptions.js';
import { OutsidePackage } from './outside-package.js';
import { type Page, PAGES, parsePage, REPOSITORY } from './pages.js';
import { isCode, stepsOf } from './steps.js';

const PLANTED = parsePage(
  'planted.md',
  "```js\nimport { allReduce } from '@hccl/ops';\nawait allReduce(comm, new Int8Array(1), { op: 'mean' });\n```",
);

/** Saves the code of the pages, and gives the block that each file to be checked came from. */
function save(project: OutsidePackage, pages: readonly Page[]) {
  const sources = new Map<string, string>();
  project.write('comm.d.ts', "declare const comm: import('@hccl/ops').Communicator;");
  sources.set(join(project.folder, 'comm.d.ts'), 'comm');
  let folders = 0;
  for (const page of pages) {
    const { steps, snippets } = stepsOf(page);
    // A page may show several versions of a file, so each step has a folder.
    const saved = new Map<string, string>();
    for (const { files } of steps) {
      const folder = `step-${folders++}`;
      for (const { name, text } of files) saved.set(name!, text);
      for (const [name, text] of saved) project.write(join(folder, name), text);
      for (const file of files.filter((each) => isCode(each) && !isAmong(UNTYPED, each))) {
        sources.set(join(project.folder, folder, file.name!), file.place);
      }
    }
    for (const { block } of snippets) {
      const name = `snippet-${sources.size}.${block.language}`;
      project.write(name, `${block.text}export {};`);
      sources.set(join(project.folder, name), block.place);
    }
  }
  return sources;
}

function mistakesIn(sources: ReadonlyMap<string, string>): string[] {
  const { config } = ts.readConfigFile(join(REPOSITORY, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, REPOSITORY);
  const program = ts.createProgram([...sources.keys()], {
    ...options,
    allowJs: true,
    checkJs: true,
    // Most blocks are JavaScript, which has no annotations.
    noImplicitAny: false,
    typeRoots: [join(REPOSITORY, 'node_modules/@types')],
  });
  return [...sources].flatMap(([path, place]) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start = 0, messageText }) => {
        const { line } = file.getLineAndCharacterOfPosition(start);
        return `${place}+${line + 1} ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
      },
    );
  });
}

test('all code compiles against the sources, but for a planted mistake', async () => {
  const project = new OutsidePackage();
  onTestFinished(() => project.remove());
  expect(mistakesIn(save(project, [...PAGES, ...(await docComments()), PLANTED]))).toEqual([
    expect.stringMatching(/^planted.md:1\+2 [^]*"mean"/),
  ]);
});
