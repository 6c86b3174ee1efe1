import type { Dependency } from './dependency.js';

const FIELDS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
] as const;

type Manifest = Partial<Record<(typeof FIELDS)[number], Record<string, string>>> & {
  imports?: unknown;
};

/** What an entry really installs: its version may be a path, or an alias of another package. */
function specifierOf(name: string, version: string): string {
  const path = /^(?:link:|file:|workspace:)?(\.\.?\/.*)/.exec(version);
  const alias = /^(?:npm|workspace):(@[^@]+|[a-z][^@]*)/.exec(version);
  return path?.[1] ?? alias?.[1] ?? name;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** The dependencies that a package.json declares, and the targets of its `#imports`. */
export function scanManifest(text: string): Dependency[] {
  const manifest = JSON.parse(text) as Manifest;
  const lineOf = (field: string, word: string): number => {
    const position = text.indexOf(JSON.stringify(word), text.indexOf(`"${field}"`));
    return text.slice(0, position).split('\n').length;
  };
  const declared = FIELDS.flatMap((kind) =>
    Object.entries(manifest[kind] ?? {}).map(([name, version]): Dependency => {
      return { specifier: specifierOf(name, version), kind, line: lineOf(kind, name), names: [] };
    }),
  );
  const aliased = stringsIn(manifest.imports).map((specifier): Dependency => {
    return { specifier, kind: 'static', line: lineOf('imports', specifier), names: [] };
  });
  return [...declared, ...aliased];
}
