// TypeDoc's Markdown repeats each signature in tables. These pages give it once, as it is written.
import {
  type Application,
  type Context,
  Converter,
  type DeclarationHierarchy,
  type DeclarationReflection,
  makeRecursiveVisitor,
  type ReferenceType,
  type Reflection,
  ReflectionKind,
  type SignatureReflection,
  type SomeType,
} from 'typedoc';
import {
  type MarkdownPageEvent,
  MarkdownTheme,
  MarkdownThemeContext,
} from 'typedoc-plugin-markdown';
import type ts from 'typescript';

export const THEME = 'compact';

export function loadTheme({ converter, renderer }: Application): void {
  converter.on(Converter.EVENT_CREATE_SIGNATURE, keepWrittenTypes);
  converter.on(Converter.EVENT_RESOLVE_END, dropInherited);
  renderer.defineTheme(THEME, CompactTheme);
}

/** For each class and interface, the members of others that it has too. */
const inherited = new WeakMap<Reflection, Reflection[]>();

/** Every operator's options would repeat `CallOptions`. A line of links takes their place. */
function dropInherited({ project }: Context): void {
  const originOf = (member: Reflection): Reflection => {
    const base = member.isDeclaration() ? member.inheritedFrom?.reflection : undefined;
    // A member of a base that has no page is said to be inherited from itself.
    return base && base !== member ? originOf(base) : member;
  };
  const copies = project
    .getReflectionsByKind(ReflectionKind.SomeMember)
    .filter((member) => originOf(member) !== member);
  for (const copy of copies) {
    inherited.set(copy.parent!, [...(inherited.get(copy.parent!) ?? []), originOf(copy)]);
  }
  for (const copy of copies) project.removeReflection(copy);
}

/** The compiler would spell out every member of an alias such as `DataType`. */
function keepWrittenTypes(context: Context, signature: SignatureReflection, node?: ts.Node): void {
  const written = node as ts.SignatureDeclaration | undefined;
  if (!written?.parameters) return;
  const convert = (type: ts.TypeNode): SomeType =>
    context.converter.convertType(context.withScope(signature), type);
  if (written.type) signature.type = convert(written.type);
  signature.parameters?.forEach((parameter, index) => {
    const type = written.parameters[index]?.type;
    if (type) parameter.type = convert(type);
    if (parameter.name === '__namedParameters') parameter.name = 'options';
  });
}

class CompactTheme extends MarkdownTheme {
  override getRenderContext(page: MarkdownPageEvent<Reflection>): MarkdownThemeContext {
    return new CompactContext(this, page, this.application.options);
  }
}

const paragraphs = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');

class CompactContext extends MarkdownThemeContext {
  constructor(...args: ConstructorParameters<typeof MarkdownThemeContext>) {
    super(...args);
    const usual = { ...this.partials };
    this.templates.reflection = ({ model }) => this.#page(model);
    this.partials.signature = (model) =>
      this.#signature(model, model.comment ?? model.parent.comment);
    this.partials.signatures = ({ signatures = [] }, options) =>
      paragraphs(...signatures.map((each) => this.partials.signature(each, options)));
    this.partials.accessor = ({ getSignature }) => this.#signature(getSignature!);
    this.partials.hierarchy = (hierarchy) => this.#bases(hierarchy);
    this.partials.declaration = (model, options) =>
      paragraphs(usual.declaration(model, options), this.#uses([model.type]));
  }

  #page(module: DeclarationReflection): string {
    const byName = (a: Reflection, b: Reflection): number => a.name.localeCompare(b.name, 'en');
    const groups = (module.groups ?? []).map(({ title, children }) => ({
      title,
      members: (children as DeclarationReflection[]).toSorted(byName),
    }));
    const contents = groups.map(({ title, members }) => {
      const links = members.map((each) =>
        this.#link(each.isReference() ? each.getTargetReflectionDeep() : each, each.name),
      );
      return `- **${title === 'References' ? 'On other pages' : title}:** ${links.join(', ')}`;
    });
    const sections = groups
      .filter(({ title }) => title !== 'References')
      .flatMap(({ title, members }) => [
        `## ${title}`,
        ...members.map((each) => this.partials.memberContainer(each, { headingLevel: 3 })),
      ]);
    return paragraphs(
      `# ${module.name}`,
      this.#comment(module.comment),
      contents.join('\n'),
      ...sections,
    );
  }

  #signature(model: SignatureReflection, comment = model.comment): string {
    const parts = [...(model.parameters ?? []), ...(model.typeParameters ?? []), model];
    const described = (model.parameters ?? []).flatMap(({ name, comment }) =>
      comment ? `- \`${name}\`: ${this.#comment(comment)}` : [],
    );
    return paragraphs(
      this.partials.signatureTitle(model, {
        accessor: model.kindOf(ReflectionKind.GetSignature) ? 'get' : undefined,
      }),
      this.#comment(comment),
      described.join('\n'),
      this.#uses(parts.map(({ type }) => type)),
    );
  }

  #bases({ isTarget, types, next }: DeclarationHierarchy): string {
    if (isTarget) return '';
    const bases = types.map((type) => this.partials.someType(type)).join(', ');
    const members = inherited.get((next!.types[0] as ReferenceType).reflection!) ?? [];
    const links = members.map((member) => this.#link(member)).join(', ');
    return `Extends ${bases}${links && `, and so has ${links}`}.`;
  }

  #comment(comment: Reflection['comment']): string | undefined {
    return comment && this.partials.comment(comment, { showReturns: true });
  }

  /** A block of code can hold no links. */
  #uses(types: readonly (SomeType | undefined)[]): string {
    const links = new Set<string>();
    const visitor = makeRecursiveVisitor({
      reference: ({ reflection }) => {
        if (reflection?.kindOf(ReflectionKind.SomeExport)) links.add(this.#link(reflection));
      },
    });
    for (const type of types) type?.visit(visitor);
    return links.size > 0 ? `Uses ${[...links].join(', ')}.` : '';
  }

  #link(target: Reflection, name = target.name): string {
    return `[\`${name}\`](${this.urlTo(target)})`;
  }
}
