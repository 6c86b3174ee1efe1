import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { aliasResolver } from './aliases.js';
import { type Dependency, EVERYTHING } from './dependency.js';
import { readJson, readText } from './files.js';
import type { Rules } from './rules.js';
import { scanManifest } from './scan-manifest.js';
import { type Module, scanSource } from './scan-source.js';

export interface Package {
  readonly name: string;
  readonly folder: string;
}

/** The files that a name passes through, from the one imported to the one that declares it. */
export type ImportChain = readonly string[];

const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'];

export const isPath = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** The packages and source files under a root. All paths are relative to it. */
export class Workspace {
  /** The manifests and sources of the layered packages. */
  readonly files: ReadonlySet<string>;
  readonly #root: string;
  readonly #packages: readonly Package[];
  readonly #resolveAlias: ReturnType<typeof aliasResolver>;
  readonly #modules = new Map<string, Module>();

  constructor(root: string, { workspace, layered, layers, ignore }: Rules) {
    const find = (folders: readonly string[], pattern: string): string[] => {
      const patterns = folders.map((folder) => `${folder}/${pattern}`);
      return globSync(patterns, { cwd: root, ignore, dot: true }).sort();
    };
    const present = find(workspace, 'package.json').map((manifest) => {
      const folder = posix.dirname(manifest);
      const { name = folder } = readJson(join(root, manifest)) as { name?: string };
      return { name, folder };
    });
    this.#root = root;
    this.#resolveAlias = aliasResolver(root);
    this.#packages = [...layers, ...present];
    // Two patterns, since `**/` within braces would not match the package's own folder.
    const sources = find(layered, `**/*.{${EXTENSIONS.join()}}`);
    this.files = new Set([...find(layered, 'package.json'), ...sources].sort());
  }

  packageOf(path: string): Package | undefined {
    return this.#packages.find(({ folder }) => `${path}/`.startsWith(`${folder}/`));
  }

  dependenciesOf(file: string): readonly Dependency[] {
    return file.endsWith('.json') ? scanManifest(this.read(file)) : this.#module(file).dependencies;
  }

  /** The source that a specifier means, whether or not it exists. Nothing for outside packages. */
  resolve(file: string, specifier: string): string | undefined {
    if (isPath(specifier)) {
      const path = posix.join(posix.dirname(file), specifier);
      const installed = /^.*node_modules\/(.+)/.exec(path);
      return installed ? this.resolve(file, installed[1]) : this.#sourceOf(path);
    }
    const aliased = this.#resolveAlias(file, specifier);
    if (aliased) return this.#sourceOf(aliased);
    const owner = this.#packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    if (!owner) return undefined;
    const subpath = specifier.slice(owner.name.length).replace(/^\/(src|dist)(?=\/|$)/, '');
    return this.#sourceOf(`${owner.folder}/src${subpath}`);
  }

  /** Follows re-exports, so that a barrel hides nothing. No route means no such export. */
  routesOf(file: string | undefined, name: string, behind: ImportChain = []): ImportChain[] {
    if (file === undefined || behind.includes(file)) return [];
    const route = [...behind, file];
    if (!this.files.has(file) || file.endsWith('.json')) return [route];

    const { exports, stars } = this.#module(file);
    const follow = (specifier: string, wanted: string): ImportChain[] =>
      this.routesOf(this.resolve(file, specifier), wanted, route);
    const ofExport = (exported: string): ImportChain[] => {
      const source = exports.get(exported);
      return [route, ...(source ? follow(source.specifier, source.name) : [])];
    };
    if (exports.has(name)) return ofExport(name);
    const ofStars = stars.flatMap((specifier) => follow(specifier, name));
    return name === EVERYTHING ? [...[...exports.keys()].flatMap(ofExport), ...ofStars] : ofStars;
  }

  #sourceOf(path: string): string {
    const stem = path.replace(/\/dist(?=\/|$)/, '/src').replace(/\/$/, '');
    const candidates = [
      stem.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
      stem.replace(/\.js$/, '.tsx'),
      stem,
      stem.replace(/\.d(\.[cm]?ts)$/, '$1'),
      ...['', '/index', '/src/index'].flatMap((inner) =>
        EXTENSIONS.map((end) => `${stem}${inner}.${end}`),
      ),
    ];
    return candidates.find((candidate) => this.files.has(candidate)) ?? stem;
  }

  #module(file: string): Module {
    const module = this.#modules.get(file) ?? scanSource(file, this.read(file));
    this.#modules.set(file, module);
    return module;
  }

  read(file: string): string {
    return readText(join(this.#root, file));
  }
}
