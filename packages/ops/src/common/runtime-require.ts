/** A `require` that bundlers leave alone. Webpack follows one made by an imported `createRequire`. */
export const runtimeRequire = (): NodeJS.Require =>
  process.getBuiltinModule('node:module').createRequire(import.meta.url);
