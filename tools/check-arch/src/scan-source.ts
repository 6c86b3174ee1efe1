import ts from 'typescript';
import { type Dependency, type DependencyKind, EVERYTHING } from './dependency.js';

/** A name of another module. */
interface Borrowed {
  readonly specifier: string;
  readonly name: string;
}

export interface Module {
  readonly dependencies: readonly Dependency[];
  /** Each exported name, with its source if it is only passed on. */
  readonly exports: ReadonlyMap<string, Borrowed | undefined>;
  /** The specifiers of `export * from`. */
  readonly stars: readonly string[];
}

/** Reads a module's syntax alone, so that nothing has to be built or installed. */
export function scanSource(path: string, text: string): Module {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  return { dependencies: findDependencies(source), ...findExports(source) };
}

/** Pairs of a local name and the name that it has in the other module. */
function bindingsOf(node: ts.ImportDeclaration | ts.ExportDeclaration): [string, string][] {
  const isImport = ts.isImportDeclaration(node);
  const clause = isImport ? node.importClause?.namedBindings : node.exportClause;
  const byDefault = isImport ? node.importClause?.name : undefined;
  const bindings: [string, string][] = byDefault ? [[byDefault.text, 'default']] : [];
  if (!clause) return isImport ? bindings : [[EVERYTHING, EVERYTHING]];
  if (!('elements' in clause)) return [...bindings, [clause.name.text, EVERYTHING]];
  for (const { name, propertyName = name } of clause.elements) {
    bindings.push([name.text, propertyName.text]);
  }
  return bindings;
}

/** The value of a string literal, or of a sum or top-level constant made of them. */
function constantOf(node: ts.Node | undefined, seen: readonly ts.Node[] = []): string | undefined {
  if (!node || seen.includes(node)) return undefined;
  const valueOf = (part?: ts.Node): string | undefined => constantOf(part, [...seen, node]);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isLiteralTypeNode(node)) return valueOf(node.literal);
  if (ts.isAsExpression(node) || ts.isParenthesizedExpression(node))
    return valueOf(node.expression);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken) {
    const [left, right] = [valueOf(node.left), valueOf(node.right)];
    return left === undefined || right === undefined ? undefined : left + right;
  }
  if (!ts.isIdentifier(node)) return undefined;
  const declaration = node
    .getSourceFile()
    .statements.filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .find(({ name }) => ts.isIdentifier(name) && name.text === node.text);
  return valueOf(declaration?.initializer);
}

/** Tells the calls that load or find a module, whatever the file calls its `require`. */
function loadingCallsOf(
  source: ts.SourceFile,
): (call: ts.CallExpression) => DependencyKind | undefined {
  const makers = new Set(['createRequire']);
  const requires = new Set(['require']);
  const nameOf = (node: ts.Node): string =>
    (ts.isPropertyAccessExpression(node) ? node.name : node).getText();
  const isRequire = (node: ts.Node): boolean => {
    if (ts.isAsExpression(node) || ts.isParenthesizedExpression(node)) {
      return isRequire(node.expression);
    }
    if (ts.isCallExpression(node)) return makers.has(nameOf(node.expression));
    return requires.has(node.getText());
  };
  const learn = (node: ts.Node): void => {
    if (ts.isImportSpecifier(node) || ts.isBindingElement(node)) {
      if (node.propertyName?.getText() === 'createRequire') makers.add(node.name.getText());
    } else if (ts.isVariableDeclaration(node)) {
      if (node.initializer && isRequire(node.initializer)) requires.add(node.name.getText());
    } else if (ts.isBinaryExpression(node) && isRequire(node.right)) {
      requires.add(node.left.getText());
    }
    ts.forEachChild(node, learn);
  };
  learn(source);

  return ({ expression: callee }) => {
    if (isRequire(callee)) return 'static';
    const finds = ts.isPropertyAccessExpression(callee) && callee.name.text === 'resolve';
    if (finds && isRequire(callee.expression)) return 'dynamic';
    return /^import(\.meta\.resolve)?$/.test(callee.getText()) ? 'dynamic' : undefined;
  };
}

function findDependencies(source: ts.SourceFile): Dependency[] {
  const kindOfCall = loadingCallsOf(source);
  const found: Dependency[] = [];
  const lineAt = (position: number): number =>
    source.getLineAndCharacterOfPosition(position).line + 1;
  const add = (node: ts.Node | undefined, kind: DependencyKind, names = [EVERYTHING]): void => {
    const specifier = constantOf(node);
    if (!node || !specifier) return;
    const passesOn = ts.isExportDeclaration(node.parent);
    found.push({ specifier, kind, names, passesOn, line: lineAt(node.getStart()) });
  };

  const visit = (node: ts.Node): void => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) {
      const names = bindingsOf(node).map(([, name]) => name);
      add(node.moduleSpecifier, 'static', names);
    } else if (ts.isImportTypeNode(node)) {
      add(node.argument, 'static', [node.qualifier?.getText().split('.')[0] ?? EVERYTHING]);
    } else if (ts.isExternalModuleReference(node)) {
      add(node.expression, 'static');
    } else if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) {
      add(node.name, 'static', []);
    } else if (ts.isCallExpression(node)) {
      const kind = kindOfCall(node);
      if (kind) add(node.arguments[0], kind);
    } else if (ts.isNewExpression(node) && node.arguments?.[1]?.getText() === 'import.meta.url') {
      // `new URL(path, import.meta.url)` is how a worker's entry point is named.
      add(node.arguments[0], 'static');
    }
    ts.forEachChild(node, visit);
  };
  visit(source);

  for (const { fileName, pos } of [...source.referencedFiles, ...source.typeReferenceDirectives]) {
    found.push({ specifier: fileName, kind: 'static', names: [], line: lineAt(pos) });
  }
  return found;
}

function namesExportedBy(statement: ts.Statement): string[] {
  const declarations = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations
    : [statement as ts.DeclarationStatement];
  return declarations
    .filter((each) => ts.getCombinedModifierFlags(each) & ts.ModifierFlags.Export)
    .flatMap(({ name }) => name?.getText() ?? []);
}

function findExports({ statements }: ts.SourceFile): Pick<Module, 'exports' | 'stars'> {
  const imported = new Map<string, Borrowed>();
  for (const statement of statements.filter(ts.isImportDeclaration)) {
    const specifier = constantOf(statement.moduleSpecifier) ?? '';
    for (const [local, name] of bindingsOf(statement)) imported.set(local, { specifier, name });
  }

  const exports = new Map<string, Borrowed | undefined>();
  const stars: string[] = [];
  for (const statement of statements) {
    if (ts.isExportDeclaration(statement)) {
      const specifier = constantOf(statement.moduleSpecifier);
      for (const [exported, name] of bindingsOf(statement)) {
        if (specifier === undefined) exports.set(exported, imported.get(name));
        else if (exported === EVERYTHING) stars.push(specifier);
        else exports.set(exported, { specifier, name });
      }
    } else if (ts.isExportAssignment(statement)) {
      exports.set('default', imported.get(statement.expression.getText()));
    } else {
      for (const name of namesExportedBy(statement)) exports.set(name, undefined);
    }
  }
  return { exports, stars };
}
