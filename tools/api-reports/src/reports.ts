import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
  type ExtractorMessage,
} from '@microsoft/api-extractor';
import type ts from 'typescript';
import { declarationOf, stageDeclarations } from './declarations.js';
import { fileNameOf, type Output, REPORT_FOLDER } from './output.js';
import type { EntryPoint, PublishedPackage, Repository } from './repository.js';

/** API Extractor's report of each entry point, and the types that users meet but cannot import. */
export function makeReports(repository: Repository): Output {
  // Inside the repository, so that `@types/node` is found.
  const cache = join(repository.root, '.cache');
  mkdirSync(cache, { recursive: true });
  const stage = mkdtempSync(join(cache, 'api-'));
  try {
    stageDeclarations(repository, stage);
    return extractAll(repository, stage);
  } finally {
    rmSync(stage, { recursive: true });
  }
}

function extractAll({ packages }: Repository, stage: string): Output {
  const jobs = packages.flatMap((owner) =>
    owner.entryPoints.map((entry) => ({ owner, entry, config: configOf(stage, owner, entry) })),
  );
  const compilerState = CompilerState.create(jobs[0].config, {
    additionalEntryPoints: jobs.map(({ config }) => config.mainEntryPointFilePath),
  });
  const files = new Map<string, string>();
  const problems = new Set<string>();
  for (const { owner, entry, config } of jobs) {
    const importable = owner.entryPoints
      .filter(({ internal }) => !internal)
      .flatMap((each) => exportsOf(compilerState, join(stage, declarationOf(each))));
    const messageCallback = (message: ExtractorMessage): void => {
      message.handled = true;
      const file = relative(stage, message.sourceFilePath ?? stage).replace(/\.d\.ts$/, '.ts');
      if (message.messageId === 'ae-forgotten-export') {
        // A name that clashes with another gets a suffix such as `_2`.
        const name = /"(.+?)(_\d+)?"/.exec(message.text)![1];
        if (entry.internal || importable.includes(name)) return;
        problems.add(
          `${file}: ${entry.specifier} uses ${name}, which ${owner.name} does not export.`,
        );
      } else if (message.logLevel === ExtractorLogLevel.Error) {
        problems.add(`${file}: ${message.text}`);
      }
    };
    Extractor.invoke(config, { localBuild: true, compilerState, messageCallback });

    const name = `${fileNameOf(entry.specifier)}.api.md`;
    const report = readFileSync(join(stage, name), 'utf8');
    files.set(
      posix.join(owner.folder, REPORT_FOLDER, name),
      report.replace(`"${owner.name}"`, `"${entry.specifier}"`),
    );
    if (entry.internal) continue;
    for (const [, type, from] of report.matchAll(/^import .*{ (\w+).*'(.+\/internal)';$/gm)) {
      problems.add(`${entry.source}: ${entry.specifier} uses ${type} from ${from}.`);
    }
  }
  return { files, problems: [...problems] };
}

function configOf(stage: string, owner: PublishedPackage, entry: EntryPoint): ExtractorConfig {
  const folder = join(stage, owner.folder);
  const entryFile = join(stage, declarationOf(entry));
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entryFile,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: { extends: '../../../../tsconfig.base.json', files: [entryFile] },
      },
      apiReport: {
        enabled: true,
        reportFileName: fileNameOf(entry.specifier),
        reportFolder: stage,
        reportTempFolder: join(stage, 'temp'),
        // Elsewhere each such type is in the report of another entry point.
        includeForgottenExports: entry.internal,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: { 'ae-forgotten-export': { logLevel: ExtractorLogLevel.Error } },
      },
    },
  });
}

function exportsOf(compilerState: CompilerState, file: string): string[] {
  const program = compilerState.program as ts.Program;
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  return checker.getExportsOfModule(module).map(({ name }) => name);
}
