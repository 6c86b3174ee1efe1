import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import ts from 'typescript';
import type { EntryPoint, Repository } from './repository.js';

export const declarationOf = ({ source }: EntryPoint): string => source.replace(/\.ts$/, '.d.ts');

/**
 * Makes `stage` a copy of the repository that has declarations for sources, and whose packages find
 * each other in `node_modules`. One run of the compiler does for all what tsup does in one for each.
 */
export function stageDeclarations(repository: Repository, stage: string): void {
  const { root, compilerOptions, packages } = repository;
  const sources = packages.flatMap(({ entryPoints }) => entryPoints.map(({ source }) => source));
  const { diagnostics } = ts
    .createProgram(
      sources.map((source) => join(root, source)),
      {
        ...compilerOptions,
        noEmit: false,
        noCheck: true,
        declaration: true,
        emitDeclarationOnly: true,
        rootDir: root,
        outDir: stage,
      },
    )
    .emit();
  if (diagnostics.length > 0) {
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  }

  const ours = new Map(packages.map(({ name, folder }) => [name, join(stage, folder)]));
  for (const { name, folder, dependencies, entryPoints } of packages) {
    if (entryPoints.length === 0) continue;
    const exports = Object.fromEntries(
      entryPoints.map((entry) => [
        entry.subpath,
        `./${posix.relative(folder, declarationOf(entry))}`,
      ]),
    );
    const manifest = { name, version: '0.0.0', type: 'module', exports };
    writeFileSync(join(stage, folder, 'package.json'), JSON.stringify(manifest));
    for (const dependency of dependencies) {
      const path = join(folder, 'node_modules', dependency);
      mkdirSync(dirname(join(stage, path)), { recursive: true });
      symlinkSync(ours.get(dependency) ?? join(root, path), join(stage, path), 'junction');
    }
  }
}
