import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

/**
 * Gives the file that a specifier means by the `paths` or `baseUrl` of the nearest `tsconfig.json`,
 * or by the `imports` of its package. Paths are relative to `root`.
 */
export function aliasResolver(
  root: string,
): (file: string, specifier: string) => string | undefined {
  const inRoot = (path: string): string => relative(root, path).replaceAll(sep, '/');
  // The result must not depend on what is installed, or on what lies above the root.
  const fileExists = (path: string): boolean =>
    !/^\.\.\/|(^|\/)node_modules\//.test(inRoot(path)) && ts.sys.fileExists(path);
  const host = { ...ts.sys, fileExists, realpath: undefined };

  const optionsByConfig = new Map<string | undefined, ts.CompilerOptions>();
  const optionsOf = (config: string | undefined): ts.CompilerOptions => {
    let options = optionsByConfig.get(config);
    if (!options) {
      options = { ...(config && readOptions(config)), ...FIXED };
      optionsByConfig.set(config, options);
    }
    return options;
  };

  return (file, specifier) => {
    const path = resolve(join(root, file));
    const options = optionsOf(ts.findConfigFile(dirname(path), fileExists));
    const { resolvedModule } = ts.resolveModuleName(specifier, path, options, host);
    return resolvedModule && inRoot(resolvedModule.resolvedFileName);
  };
}

const FIXED: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
};

/** A base that is not installed is left out. */
function readOptions(config: string): ts.CompilerOptions | undefined {
  return ts.getParsedCommandLineOfConfigFile(config, undefined, {
    ...ts.sys,
    readDirectory: () => [],
    onUnRecoverableConfigFileDiagnostic({ messageText }) {
      throw new Error(ts.flattenDiagnosticMessageText(messageText, ' '));
    },
  })?.options;
}
