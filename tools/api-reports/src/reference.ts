import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import {
  Application,
  Converter,
  type DeclarationReflection,
  LogLevel,
  type ProjectReflection,
  ReflectionKind,
  type TypeDocOptions,
} from 'typedoc';
import { load as loadMarkdown, type PluginOptions } from 'typedoc-plugin-markdown';
import { pageOfCommand } from './commands.js';
import { fileNameOf, type Output, REFERENCE_FOLDER } from './output.js';
import type { EntryPoint, PublishedPackage, Repository } from './repository.js';
import { loadTheme, THEME } from './theme.js';

const LOOK = {
  router: 'module',
  flattenOutputFiles: true,
  readme: 'none',
  groupOrder: [
    'Functions',
    'Classes',
    'Interfaces',
    'Type Aliases',
    'Variables',
    'Constructors',
    'Properties',
    'Accessors',
    'Methods',
    '*',
    'References',
  ],
  excludeExternals: true,
  excludePrivate: true,
  theme: THEME,
  sort: ['source-order'],
  // Headings alone cannot tell `slice` from `Slice`.
  useHTMLAnchors: true,
  anchorPrefix: 'api-',
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: 'none',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  enumMembersFormat: 'table',
  typeDeclarationFormat: 'table',
  propertyMembersFormat: 'table',
  tableColumnSettings: {
    hideSources: true,
    hideModifiers: true,
    hideInherited: true,
    hideOverrides: true,
  },
} satisfies TypeDocOptions & PluginOptions;

/** A page for each public entry point, their index, and the exports that have no doc comment. */
export async function makeReference(repository: Repository): Promise<Output> {
  const { root, packages } = repository;
  const entries = packages.flatMap(publicEntriesOf);
  const out = mkdtempSync(join(tmpdir(), 'api-reference-'));
  try {
    const app = await Application.bootstrapWithPlugins({
      ...LOOK,
      plugin: [loadMarkdown, loadTheme],
      name: 'API',
      tsconfig: join(root, 'tsconfig.json'),
      entryPoints: entries.map(({ source }) => join(root, source)),
      alwaysCreateEntryPointModule: true,
      skipErrorChecking: true,
      disableSources: true,
      logLevel: LogLevel.Error,
      out,
    });
    const moduleOf = (project: ProjectReflection, { source }: EntryPoint): DeclarationReflection =>
      project
        .getChildrenByKind(ReflectionKind.Module)
        .find((module) => sourceOf(root, module) === source)!;
    app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
      // A module's name becomes that of its file.
      for (const entry of entries) moduleOf(project, entry).name = fileNameOf(entry.specifier);
    });
    const project = await app.convert();
    if (!project) throw new Error('TypeDoc could not read the sources.');
    await app.generateOutputs(project);

    const pages = new Map(
      readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]),
    );
    pages.set('README.md', indexOf(packages));
    for (const entry of entries) {
      pages.set(pageOf(entry), pages.get(pageOf(entry))!.replace(/^# .*/, `# ${entry.specifier}`));
    }
    const files = new Map([...pages].map(([name, text]) => [`${REFERENCE_FOLDER}/${name}`, text]));
    const problems = entries.flatMap((entry) =>
      (moduleOf(project, entry).children ?? [])
        .filter((each) => !isDocumented(each))
        .map(
          (each) =>
            `${sourceOf(root, each)}: ${each.name} of ${entry.specifier} has no doc comment.`,
        ),
    );
    return { files, problems };
  } finally {
    rmSync(out, { recursive: true });
  }
}

const publicEntriesOf = ({ entryPoints }: PublishedPackage): EntryPoint[] =>
  entryPoints.filter(({ internal }) => !internal);

const pageOf = ({ specifier }: EntryPoint): string => `${fileNameOf(specifier)}.md`;

const sourceOf = (root: string, reflection: DeclarationReflection): string =>
  posix.relative(root, reflection.project.getSymbolIdFromReflection(reflection)!.fileName!);

const isDocumented = (reflection: DeclarationReflection): boolean =>
  reflection.isReference() ||
  [reflection, ...(reflection.signatures ?? [])].some((each) => each.hasComment());

function indexOf(packages: readonly PublishedPackage[]): string {
  const rows = packages
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((each) => {
      const links = [
        ...publicEntriesOf(each).map((entry) => `[\`${entry.specifier}\`](${pageOf(entry)})`),
        ...Object.keys(each.commands).map(
          (name) => `[the \`${name}\` command](${pageOfCommand(name)})`,
        ),
      ];
      return `| ${links.join(', ')} | ${each.description} |`;
    });
  return `# API reference

\`npm run api\` generates these pages from the doc comments and from \`--help\`. An entry point that
ends in \`/internal\` serves our own packages, and has no page.

| Pages | Package |
| ----- | ------- |
${rows.join('\n')}
`;
}
