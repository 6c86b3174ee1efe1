// Module hooks that run TypeScript on every supported Node. Like Node's own type stripping they
// ignore tsconfig.json, so a package name means the same here as in compiled code.
// They wait for nothing, so that both `register` and `registerHooks` can take them.
import { readFileSync, statSync } from 'node:fs';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import { TYPESCRIPT_FILE } from './file-names.js';

const isTypeScript = (url: string): boolean =>
  url.startsWith('file:') && TYPESCRIPT_FILE.test(new URL(url).pathname);

/** TypeScript files name their neighbour `x.ts` as `./x.js` or `./x`. */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const { parentURL = '' } = context;
  if (!specifier.startsWith('.') || !isTypeScript(parentURL))
    return nextResolve(specifier, context);
  const stem = specifier.replace(/\.([cm]?)js$/, '.$1ts');
  const found = [specifier, stem, `${stem}.ts`, `${stem}/index.ts`].find((each) =>
    statSync(new URL(each, parentURL), { throwIfNoEntry: false })?.isFile(),
  );
  return nextResolve(found ?? specifier, context);
};

/**
 * CommonJS that comes from a hook gets a `require` that cannot load every ES module. So it keeps
 * that one only for its neighbours, which may be TypeScript, and loads packages with Node's own.
 */
const FULL_REQUIRE = `'use strict';
require = ((hooked, own) => Object.assign((id) => (id[0] === '.' ? hooked : own)(id), hooked))(
  require, require('node:module').createRequire(__filename));`;

export const load: LoadHook = (url, context, nextLoad) => {
  if (!isTypeScript(url)) return nextLoad(url, context);
  const path = fileURLToPath(url);
  const isCommonJs = path.endsWith('.cts');
  const { code } = transformSync(readFileSync(path, 'utf8'), {
    loader: 'ts',
    format: isCommonJs ? 'cjs' : 'esm',
    banner: isCommonJs ? FULL_REQUIRE : '',
    target: `node${process.versions.node}`,
    sourcefile: path,
    sourcemap: 'inline',
  });
  return { format: isCommonJs ? 'commonjs' : 'module', source: code, shortCircuit: true };
};
