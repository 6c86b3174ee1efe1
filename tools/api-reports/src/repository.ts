import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';

export interface EntryPoint {
  /** Its key in `exports`, such as `./custom`. */
  readonly subpath: string;
  /** What a user imports. */
  readonly specifier: string;
  /** From the root. */
  readonly source: string;
  /** Only our other packages import it. It has a report, but no reference page. */
  readonly internal: boolean;
}

export interface PublishedPackage {
  readonly name: string;
  readonly description: string;
  /** From the root. */
  readonly folder: string;
  readonly dependencies: readonly string[];
  readonly entryPoints: readonly EntryPoint[];
  /** Each command's script, from the package's folder. */
  readonly commands: Readonly<Record<string, string>>;
}

export interface Repository {
  readonly root: string;
  /** From the root's tsconfig.json, whose `paths` lead from each specifier to its source. */
  readonly compilerOptions: ts.CompilerOptions;
  readonly packages: readonly PublishedPackage[];
}

interface Manifest {
  readonly name: string;
  readonly description?: string;
  readonly private?: boolean;
  readonly exports?: Record<string, unknown>;
  readonly bin?: Record<string, string>;
  readonly dependencies?: Record<string, string>;
}

export function readRepository(root: string): Repository {
  const compilerOptions = readCompilerOptions(root);
  const manifests = globSync('{packages,apps,tools}/*/package.json', { cwd: root }).sort();
  const packages = manifests.flatMap((path): PublishedPackage[] => {
    const manifest = JSON.parse(readFileSync(join(root, path), 'utf8')) as Manifest;
    if (manifest.private) return [];
    const { name, description = '', exports = {}, bin = {}, dependencies = {} } = manifest;
    const folder = posix.dirname(path);
    const entryPoint = (subpath: string): EntryPoint => {
      const specifier = posix.join(name, subpath);
      const usual = posix.join(folder, 'src', `${subpath === '.' ? 'index' : subpath}.ts`);
      const source = posix.normalize(compilerOptions.paths?.[specifier]?.[0] ?? usual);
      if (!existsSync(join(root, source))) {
        throw new Error(`${specifier} is not in ${source}. Add it to "paths" in tsconfig.json.`);
      }
      return { subpath, specifier, source, internal: subpath === './internal' };
    };
    const subpaths = Object.keys(exports).filter((subpath) => !posix.extname(subpath));
    return [
      {
        name,
        description,
        folder,
        dependencies: Object.keys(dependencies),
        entryPoints: subpaths.map(entryPoint),
        commands: bin,
      },
    ];
  });
  return { root, compilerOptions, packages };
}

function readCompilerOptions(root: string): ts.CompilerOptions {
  return ts.getParsedCommandLineOfConfigFile(join(root, 'tsconfig.json'), undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: ({ messageText }) => {
      throw new Error(ts.flattenDiagnosticMessageText(messageText, '\n'));
    },
  })!.options;
}
