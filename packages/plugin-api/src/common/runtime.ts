/** Bun and Deno imitate Node's public API, but not what lies beneath it. */
export const runtime = (): 'node' | 'bun' | 'deno' =>
  (['bun', 'deno'] as const).find((name) => name in process.versions) ?? 'node';
