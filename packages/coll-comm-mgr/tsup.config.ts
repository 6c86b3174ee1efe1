import { library } from '../../tools/build-config/src/library.js';

const entry = { index: 'src/index.ts', 'rank-table': 'src/rank-graph/rank-table/index.ts' };
const internal = { internal: 'src/internal.ts' };

export default process.argv.includes('--dts-only')
  ? library({ entry: { ...entry, ...internal } })
  : [
      // The builds run at once, so none may clear another's files.
      library({ entry, clean: ['!internal.*', '!control-thread.cjs'] }),
      // Built apart, or every rank would load the chunks that it shares with the plugin.
      library({ entry: internal, splitting: false, clean: false }),
      // One CommonJS file is the quickest thing for a Worker to start.
      library({
        entry: { 'control-thread': 'src/control/thread.ts' },
        format: ['cjs'],
        clean: false,
      }),
    ];
