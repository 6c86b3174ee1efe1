import { refuse } from '@hcomm/plugin-api/internal';

export type Environment = Readonly<Record<string, string | undefined>>;

/** How the text of a variable is read. `parse` gives `undefined` for a text that it refuses. */
export interface Grammar<T> {
  readonly expected: string;
  readonly parse: (text: string) => T | undefined;
}

/** A variable's value, or `undefined` if it is unset or blank. */
export function readVariable<T>(
  env: Environment,
  name: string,
  grammar: Grammar<T>,
): T | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const value = grammar.parse(text);
  if (value !== undefined) return value;
  refuse(
    `${name}=${JSON.stringify(text)} is not valid. Set it to ${grammar.expected}, or unset it.`,
  );
}
