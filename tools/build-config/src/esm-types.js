// Gives each ES entry point of the package in this folder the declarations of its CommonJS twin.
// With a set for each, a class with private members would be two types that do not fit each other.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const entry of Object.values(exports).filter((entry) => entry.require)) {
  writeFileSync(entry.import.types, `export * from './${basename(entry.require.default)}';\n`);
}
