// Module hooks that run TypeScript on every supported Node. Like Node's own type stripping they
// ignore tsconfig.json, so a package name means the same here as in compiled code.
import { readFile } from 'node:fs/promises';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';
import { TYPESCRIPT_FILE } from './file-names.js';

const isTypeScript = (url: string): boolean =>
  url.startsWith('file:') && TYPESCRIPT_FILE.test(new URL(url).pathname);

/** TypeScript files name their neighbour `x.ts` as `./x.js` or `./x`. */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  try {
    return await nextResolve(specifier, context);
  } catch (error) {
    if (!specifier.startsWith('.') || !isTypeScript(context.parentURL ?? '')) throw error;
    const stem = specifier.replace(/\.([cm]?)js$/, '.$1ts');
    for (const candidate of [stem, `${stem}.ts`, `${stem}/index.ts`]) {
      try {
        return await nextResolve(candidate, context);
      } catch {
        // The first error names what the user wrote.
      }
    }
    throw error;
  }
};

/**
 * CommonJS that comes from a hook gets a `require` that cannot load every ES module. So it keeps
 * that one only for its neighbours, which may be TypeScript, and loads packages with Node's own.
 */
const FULL_REQUIRE = `'use strict';
require = ((hooked, own) => Object.assign((id) => (id[0] === '.' ? hooked : own)(id), hooked))(
  require, require('node:module').createRequire(__filename));`;

export const load: LoadHook = async (url, context, nextLoad) => {
  if (!isTypeScript(url)) return nextLoad(url, context);
  const path = fileURLToPath(url);
  const isCommonJs = path.endsWith('.cts');
  const { code } = await transform(await readFile(path, 'utf8'), {
    loader: 'ts',
    format: isCommonJs ? 'cjs' : 'esm',
    banner: isCommonJs ? FULL_REQUIRE : '',
    target: `node${process.versions.node}`,
    sourcefile: path,
    sourcemap: 'inline',
  });
  return { format: isCommonJs ? 'commonjs' : 'module', source: code, shortCircuit: true };
};
