// Preloaded with --import into a rank whose script is TypeScript.
import { register } from 'node:module';
import { TYPESCRIPT_FILE } from './file-names.js';

// A rank's worker threads inherit the preload, and hooks cost a thread each.
if (TYPESCRIPT_FILE.test(process.argv[1] ?? '')) {
  process.setSourceMapsEnabled(true);
  register('./typescript-hooks.js', import.meta.url);
}
