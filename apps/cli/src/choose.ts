/** A name as the command compares it. */
export const bare = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');

/** Takes `all-reduce`, `all_reduce` and `AllReduce` alike. */
export function choose<Name extends string>(
  what: string,
  given: string,
  names: readonly Name[],
  aliases: Readonly<Record<string, Name>> = {},
): Name {
  const wanted = Object.hasOwn(aliases, bare(given)) ? aliases[bare(given)] : given;
  const name = names.find((name) => bare(name) === bare(wanted));
  if (name !== undefined) return name;
  throw new Error(
    `There is no ${what} ${JSON.stringify(given)}; expected one of ${names.join(', ')}.`,
  );
}
