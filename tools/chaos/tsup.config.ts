import { library } from '../build-config/src/library.js';

export default library({
  entry: { index: 'src/index.ts', cli: 'src/cli.ts', stage: 'src/rank/stage.ts' },
  format: ['esm'],
});
