import ts from 'typescript';

/** One thing that ops and a plugin must agree on: a member, an alias or a constant. */
interface Term {
  /** Its type or value. A union or a list has one entry for each choice. */
  readonly forms: readonly string[];
  readonly optional: boolean;
  /** The interface that has it. */
  readonly owner?: string;
}

/** What crosses between ops and a plugin, by names such as `Launcher.load`. */
export type Contract = ReadonlyMap<string, Term>;

/** For a union or list that has grown, the new optional member without which ops uses none of it. */
export type Guards = Readonly<Record<string, string>>;

const ROOTS = ['HcommPlugin', 'HcclError'];

/** Reads plugin-api's API report: its numbers, and all that `ROOTS` lead to. */
export function contractOf(report: string): Contract {
  const code = /```ts\n([^]*)```/.exec(report.replaceAll('\r\n', '\n'))![1];
  const { statements } = ts.createSourceFile('report.d.ts', code, ts.ScriptTarget.Latest, true);
  const declarations = new Map(
    statements
      .flatMap((each): readonly ts.NamedDeclaration[] =>
        ts.isVariableStatement(each)
          ? each.declarationList.declarations
          : [each as ts.DeclarationStatement],
      )
      .map((each) => [each.name?.getText() ?? '', each]),
  );
  const numbers = [...declarations].filter(
    ([, each]) => ts.isVariableDeclaration(each) && each.initializer,
  );

  const terms = new Map<string, Term>();
  const reached = new Set([...ROOTS, ...numbers.map(([name]) => name)]);
  const follow = (node: ts.Node): void => {
    if (ts.isTypeReferenceNode(node)) reached.add(node.typeName.getText());
    else if (ts.isTypeQueryNode(node)) reached.add(node.exprName.getText());
    else if (ts.isExpressionWithTypeArguments(node)) reached.add(node.expression.getText());
    ts.forEachChild(node, follow);
  };
  // `follow` lengthens the set.
  for (const name of reached) {
    const declaration = declarations.get(name);
    if (!declaration) continue;
    follow(declaration);
    for (const [key, term] of termsOf(name, declaration)) terms.set(key, term);
  }
  return terms;
}

function termsOf(name: string, declaration: ts.Node): [string, Term][] {
  if (!ts.isInterfaceDeclaration(declaration) && !ts.isClassDeclaration(declaration)) {
    return [[name, { forms: formsOf(declaration), optional: false }]];
  }
  const bases = declaration.heritageClauses?.map(textOf).join(' ') ?? '';
  const terms = new Map<string, Term>([[name, { forms: [bases], optional: false }]]);
  for (const member of declaration.members) {
    const key = `${name}.${member.name?.getText() ?? 'constructor'}`;
    const overloads = terms.get(key)?.forms ?? [];
    const optional = 'questionToken' in member && !!member.questionToken;
    terms.set(key, { forms: [...overloads, ...formsOf(member)], optional, owner: name });
  }
  return [...terms];
}

const textOf = (node: ts.Node | undefined): string => node?.getText().replace(/\s+/g, ' ') ?? '';

function formsOf(node: ts.Node | undefined): string[] {
  if (!node) return [];
  if (ts.isFunctionLike(node)) {
    // A parameter's name is no part of the contract.
    const parameters = node.parameters.map(
      (each) => textOf(each.dotDotDotToken) + textOf(each.type) + textOf(each.questionToken),
    );
    return [`(${parameters.join(', ')}) => ${textOf(node.type)}`];
  }
  if (ts.isUnionTypeNode(node)) return node.types.map(textOf);
  if (ts.isTupleTypeNode(node)) return node.elements.map(textOf);
  if (ts.isTypeLiteralNode(node)) return node.members.map(textOf);
  if (ts.isTypeOperatorNode(node) && ts.isTupleTypeNode(node.type)) return formsOf(node.type);
  if (ts.isTypeNode(node)) return [textOf(node)];
  const { type, initializer } = node as ts.VariableDeclaration;
  return initializer ? [textOf(initializer)] : formsOf(type);
}

export const abiVersionOf = (contract: Contract): number =>
  Number(contract.get('ABI_VERSION')!.forms[0]);

/** What would break a plugin or an ops that was written for `released`. */
export function breaksOf(released: Contract, now: Contract, guards: Guards): string[] {
  const breaks: string[] = [];
  for (const [name, was] of released) {
    const is = now.get(name);
    if (!is) {
      breaks.push(`${name} is gone.`);
      continue;
    }
    const lost = was.forms.filter((form) => !is.forms.includes(form));
    const gained = is.forms.filter((form) => !was.forms.includes(form));
    const guarded = !released.has(guards[name]) && now.get(guards[name])?.optional;
    if (is.optional !== was.optional) {
      breaks.push(`${name} has become ${is.optional ? 'optional' : 'required'}.`);
    } else if (lost.length > 0) {
      breaks.push(`${name} was \`${was.forms.join(' | ')}\`, and is \`${is.forms.join(' | ')}\`.`);
    } else if (gained.length > 0 && !guarded) {
      breaks.push(`${name} has gained ${gained.join(', ')}, and no new optional symbol guards it.`);
    }
  }
  for (const [name, { owner = '', optional }] of now) {
    if (released.has(name) || optional || !released.has(owner)) continue;
    breaks.push(`${name} is new, and not optional.`);
  }
  return breaks;
}
