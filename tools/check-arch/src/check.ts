import picomatch from 'picomatch';
import { findCycles } from './cycles.js';
import { type Dependency, EVERYTHING } from './dependency.js';
import { checkDiagram } from './diagram.js';
import { checkFrozen } from './frozen.js';
import type { Boundary, Layer, Rules } from './rules.js';
import type { Violation } from './violation.js';
import { isPath, type Package, type ImportChain, Workspace } from './workspace.js';

/** What `checkArchitecture` found. The rules hold if there are no violations. */
export interface Report {
  /** How many files it read. */
  readonly files: number;
  readonly violations: readonly Violation[];
}

type Finding = Pick<Violation, 'constraint' | 'message'>;

/** A dependency of a layer's file on something else in the workspace. */
interface Edge extends Dependency {
  readonly file: string;
  readonly layer: Layer;
  readonly target: string;
  readonly targetPackage: Package | undefined;
}

/** A folder stands for all that is in it. */
const matches = (path: string, globs: readonly string[]): boolean =>
  picomatch.isMatch(
    path,
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );

function loadsPlugin({ layer, targetPackage, specifier, kind }: Edge): boolean {
  const late = kind === 'peerDependencies' || (kind === 'dynamic' && !isPath(specifier));
  return late && layer.mayLoad.some((name) => name === targetPackage?.name);
}

function crossing(workspace: Workspace, edge: Edge, boundary: Boundary): Finding | undefined {
  const { constraint, why, from, to, through } = boundary;
  if (!matches(edge.file, from)) return undefined;
  const searched = new Set<string>();

  /** The way from an import into `to`: the helpers on it, and the file that it ends in. */
  const wayIn = (target: string, name: string | undefined): ImportChain | undefined => {
    const routes = name === undefined ? [[target]] : workspace.routesOf(target, name);
    for (const route of [[target], ...routes]) {
      const first = route.find((file) => matches(file, [...to, ...through]));
      if (first && !matches(first, through)) return [first];
    }
    for (const route of routes) {
      const helper = route.at(-1)!;
      // A file of `from` answers for its own imports.
      if (route.some((file) => matches(file, [...from, ...through]))) continue;
      if (searched.has(helper) || !workspace.files.has(helper)) continue;
      searched.add(helper);
      for (const { specifier, names, passesOn } of workspace.dependenciesOf(helper)) {
        const next = passesOn ? undefined : workspace.resolve(helper, specifier);
        for (const each of next === undefined ? [] : namesOrNone(names)) {
          const rest = wayIn(next!, each);
          if (rest) return [helper, ...rest];
        }
      }
    }
    return undefined;
  };

  for (const name of namesOrNone(edge.names)) {
    const way = wayIn(edge.target, name);
    if (!way) continue;
    if (way.join() === edge.target) return { constraint, message: `'${edge.specifier}': ${why}` };
    const what = name === EVERYTHING ? `'${edge.specifier}', taken whole,` : name;
    const message = `${what ?? `'${edge.specifier}'`} leads to ${way.join(' → ')}: ${why}`;
    return { constraint, message };
  }
  return undefined;
}

/** An import without names still runs its file. */
const namesOrNone = (names: readonly string[]): readonly (string | undefined)[] =>
  names.length > 0 ? names : [undefined];

function reversal(edge: Edge, tooling: readonly string[]): Finding | undefined {
  const { file, layer, kind, specifier, targetPackage: target } = edge;
  if (!target || target.folder === layer.folder) return undefined;
  if (layer.mayImport.includes(target.name)) return undefined;
  const ships = file.endsWith('.json')
    ? kind !== 'devDependencies'
    : file.startsWith(`${layer.folder}/src/`);
  if (!ships && matches(target.folder, tooling)) return undefined;

  const allowed = layer.mayImport.join(', ') || 'nothing in the workspace';
  const rule = `${layer.name} must not depend on ${target.name}. It may import ${allowed}.`;
  return { constraint: 'layering', message: `'${specifier}': ${rule}` };
}

function checkFile(workspace: Workspace, rules: Rules, file: string): Violation[] {
  const layer = rules.layers.find(({ folder }) => file.startsWith(`${folder}/`));
  if (!layer) {
    const message = 'This file is in no layer. Add its package to "layers" in the rules.';
    return [{ constraint: 'layering', file, line: 1, message }];
  }
  return workspace.dependenciesOf(file).flatMap((dependency) => {
    const target = workspace.resolve(file, dependency.specifier);
    if (target === undefined) return [];
    const edge = { ...dependency, file, layer, target, targetPackage: workspace.packageOf(target) };
    // A plugin is for the layer as a whole, so boundaries inside the layer still hold.
    const plugin = loadsPlugin(edge);
    const boundaries = rules.boundaries.filter(
      ({ from }) => !plugin || !matches(`${layer.folder}/package.json`, from),
    );
    // One finding is enough, and a boundary explains itself better than the order of layers does.
    const finding =
      boundaries.map((boundary) => crossing(workspace, edge, boundary)).find(Boolean) ??
      (plugin ? undefined : reversal(edge, rules.tooling));
    return finding ? [{ ...finding, file, line: dependency.line }] : [];
  });
}

/** Finds all under `root` that the rules forbid: dependencies, cycles, changed surfaces, a stale diagram. */
export function checkArchitecture(root: string, rules: Rules): Report {
  const workspace = new Workspace(root, rules);
  const files = [...workspace.files];
  if (files.length === 0) {
    throw new Error(`Nothing under ${root} matches ${rules.layered.join(', ')}. Is it the root?`);
  }
  const acyclic = rules.acyclic ? files.filter((file) => matches(file, rules.acyclic!)) : [];
  if (rules.acyclic && acyclic.length === 0) {
    throw new Error(`Nothing that is checked matches "acyclic": ${rules.acyclic.join(', ')}.`);
  }
  for (const { constraint, from } of rules.boundaries) {
    // A misspelt glob would switch its rule off.
    if (files.some((file) => matches(file, from))) continue;
    throw new Error(
      `The boundary "${constraint}" holds for no file: nothing that is checked matches ${from.join(', ')}. Correct its "from".`,
    );
  }
  const violations = [
    ...files.flatMap((file) => checkFile(workspace, rules, file)),
    ...findCycles(workspace, acyclic),
    ...rules.frozen.flatMap((frozen) => checkFrozen(root, workspace, frozen)),
    ...checkDiagram(root, rules),
  ];
  return { files: files.length, violations };
}
