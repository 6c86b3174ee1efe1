import ts from 'typescript';
import type { Workspace } from './workspace.js';

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.Latest,
  module: ts.ModuleKind.Preserve,
  noLib: true,
  types: [],
};

/** The declarations of one package, made file by file, so that nothing has to be built. */
function programOf(workspace: Workspace, entry: string, untyped: Map<string, string>): ts.Program {
  const owner = workspace.packageOf(entry);
  const isOwn = (file: string | undefined): file is string =>
    file !== undefined && workspace.files.has(file) && workspace.packageOf(file) === owner;
  const host: ts.CompilerHost = {
    ...ts.createCompilerHost(OPTIONS),
    getCurrentDirectory: () => '',
    getSourceFile(fileName, version) {
      const input = { fileName, compilerOptions: OPTIONS, reportDiagnostics: true };
      const { outputText, diagnostics } = ts.transpileDeclaration(workspace.read(fileName), input);
      const problem = diagnostics?.at(0)?.messageText;
      if (problem) untyped.set(fileName, ts.flattenDiagnosticMessageText(problem, ' '));
      return ts.createSourceFile(fileName, outputText, version, true);
    },
    resolveModuleNameLiterals: (literals, from) =>
      literals.map(({ text }) => {
        const file = workspace.resolve(from, text);
        const extension = ts.Extension.Ts;
        return { resolvedModule: isOwn(file) ? { resolvedFileName: file, extension } : undefined };
      }),
  };
  return ts.createProgram([entry], OPTIONS, host);
}

function identifiersIn(node: ts.Node): ts.Node[] {
  return ts.isIdentifier(node) ? [node] : node.getChildren().flatMap(identifiersIn);
}

const isStatement = (node: ts.Node): boolean => !!node.parent && ts.isSourceFile(node.parent);

/**
 * One line for each export of `entry`, and for each declaration of the package that those use.
 * Comments, bodies, layout and order do not count. What another package declares is only named.
 */
export function surfaceOf(workspace: Workspace, entry: string): string[] {
  if (!workspace.files.has(entry) || !/\.[cm]?tsx?$/.test(entry)) {
    throw new Error(`The frozen entry ${entry} is no TypeScript source of a layer.`);
  }
  const untyped = new Map<string, string>();
  const program = programOf(workspace, entry, untyped);
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const print = (node: ts.Node): string =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?/, '')
      .replace(/\s*\n\s*/g, ' ');

  /** Follows imports and re-exports, as far as they stay in the package. */
  const originOf = (symbol: ts.Symbol): ts.Symbol => {
    const next = symbol.flags & ts.SymbolFlags.Alias && checker.getImmediateAliasedSymbol(symbol);
    return next && next.declarations ? originOf(next) : symbol;
  };

  const lines = new Set<string>();
  const seen = new Set<ts.Symbol>();
  const used: ts.Symbol[] = [];
  const add = (role: string, symbol: ts.Symbol): void => {
    seen.add(symbol);
    for (const declaration of symbol.declarations ?? []) {
      if (ts.isSourceFile(declaration)) {
        addModule(`${role}.`, symbol);
        continue;
      }
      const statement = ts.findAncestor(declaration, isStatement)!;
      if (symbol.flags & ts.SymbolFlags.Alias) {
        const from = (statement as ts.ImportDeclaration).moduleSpecifier?.getText() ?? 'elsewhere';
        // `import { type A }` is `import type { A }`.
        const name = role.startsWith('uses ')
          ? print(declaration).replace(/^type /, '')
          : print(declaration);
        lines.add(`${role}: ${name} from ${from.replaceAll('"', "'")}`);
        continue;
      }
      const { fileName } = statement.getSourceFile();
      if (untyped.has(fileName)) {
        throw new Error(`${fileName} is part of a frozen surface. ${untyped.get(fileName)}`);
      }
      lines.add(`${role}: ${print(statement)}`);
      used.push(...identifiersIn(statement).flatMap((id) => checker.getSymbolAtLocation(id) ?? []));
    }
  };
  const addModule = (prefix: string, module: ts.Symbol): void => {
    for (const each of checker.getExportsOfModule(module)) {
      const origin = originOf(each);
      if (origin !== module) add(prefix + each.name, origin);
    }
  };

  const module = checker.getSymbolAtLocation(program.getSourceFile(entry)!);
  if (module) addModule('export ', module);
  for (const { statements } of program.getSourceFiles()) {
    for (const star of statements.filter(ts.isExportDeclaration)) {
      const from = star.exportClause ? undefined : star.moduleSpecifier;
      if (from && !checker.getSymbolAtLocation(from)) lines.add(`export ${print(star)}`);
    }
  }
  // `add` lengthens the list.
  for (const symbol of used) {
    const origin = originOf(symbol);
    const declaration = origin.declarations?.at(0);
    if (!declaration || seen.has(origin) || ts.isSourceFile(declaration)) continue;
    const standsAlone = isStatement(declaration) || ts.isVariableDeclaration(declaration);
    if (standsAlone || origin.flags & ts.SymbolFlags.Alias) add(`uses ${origin.name}`, origin);
  }
  return [...lines].sort();
}
