import { library } from '../../tools/build-config/src/library.js';

const main = library({
  entry: { index: 'src/index.ts', 'rank-table': 'src/rank-graph/rank-table/index.ts' },
  // The two builds run at once, so neither may clear the other's file.
  clean: !process.argv.includes('--dts-only') && ['!control-thread.cjs'],
});

// One CommonJS file is the quickest thing for a Worker to start.
const controlThread = library({
  entry: { 'control-thread': 'src/control/thread.ts' },
  format: ['cjs'],
  clean: false,
});

export default process.argv.includes('--dts-only') ? main : [main, controlThread];
