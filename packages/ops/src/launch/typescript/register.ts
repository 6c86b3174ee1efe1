// Preloaded with --import into a rank whose script is TypeScript.
import module from 'node:module';
import { TYPESCRIPT_FILE } from './file-names.js';

const HOOKS = './typescript-hooks.js';

/** Lets this thread import TypeScript. The `hccl` command calls it too. */
export function enableTypeScript(): void {
  // Node.js 26 deprecates `register`. Earlier releases have no `registerHooks`, or an unfinished one.
  if (parseInt(process.versions.node) < 26) return module.register(HOOKS, import.meta.url);
  const newer = module as typeof module & { registerHooks(hooks: unknown): void };
  newer.registerHooks(module.createRequire(import.meta.url)(HOOKS));
}

// A rank's worker threads inherit the preload, and hooks cost a thread each.
if (TYPESCRIPT_FILE.test(process.argv[1] ?? '')) {
  process.setSourceMapsEnabled(true);
  enableTypeScript();
}
