import { join } from 'node:path';
import { readTextIfAny, writeText } from './files.js';
import type { Rules } from './rules.js';
import type { Violation } from './violation.js';

const MARK = '%% Drawn by check-arch --draw';
const BLOCK = new RegExp(`(?<=^\`\`\`mermaid\n)${MARK}\n.*?(?=^\`\`\`)`, 'ms');

const quoted = (text: string): string =>
  `"${text.replace(/["#&<>`\p{Cc}]/gu, (special) => `#${special.codePointAt(0)};`)}"`;

/** The layers as a Mermaid flowchart. An arrow that other arrows imply is left out. */
export function drawLayers({ layers }: Rules): string {
  const ids = new Map(layers.map(({ name }, index) => [name, `layer${index}`]));
  const reach = new Map<string, Set<string>>();
  const drawn = layers.map(({ name, label, mayImport, mayLoad }) => {
    const implied = new Set(mayImport.flatMap((below) => [...reach.get(below)!]));
    reach.set(name, new Set([...mayImport, ...implied]));
    const id = ids.get(name)!;
    return [
      `${id}[${quoted(label ? `${label} ${name}` : name)}]`,
      ...mayImport.filter((to) => !implied.has(to)).map((to) => `${id} --> ${ids.get(to)}`),
      ...mayLoad.map((to) => `${id} -. "import() at run time" .-> ${ids.get(to)}`),
    ];
  });
  const lines = drawn.reverse().flatMap((each) => each.map((line) => `  ${line}\n`));
  return `${MARK}\nflowchart TD\n${lines.join('')}`;
}

export function checkDiagram(root: string, rules: Rules): Violation[] {
  const { diagram: file } = rules;
  if (file === undefined) return [];
  const text = readTextIfAny(join(root, file));
  const block = BLOCK.exec(text);
  if (block?.[0] === drawLayers(rules)) return [];
  const line = block ? text.slice(0, block.index).split('\n').length : 1;
  const problem = block ? 'does not show these rules' : 'is missing';
  const message = `The layer diagram ${problem}. Run the check with --draw.`;
  return [{ constraint: 'diagram', file, line, message }];
}

/** Replaces the diagram in its page, or else adds it at the end. */
export function writeDiagram(root: string, rules: Rules): void {
  if (rules.diagram === undefined) {
    throw new Error(
      '--draw needs "diagram" in the rules: the Markdown file that shows the layers.',
    );
  }
  const file = join(root, rules.diagram);
  const [text, drawing] = [readTextIfAny(file), drawLayers(rules)];
  const added = `${text && `${text.trimEnd()}\n\n`}\`\`\`mermaid\n${drawing}\`\`\`\n`;
  writeText(file, BLOCK.test(text) ? text.replace(BLOCK, () => drawing) : added);
}
