import { library } from '../../tools/build-config/src/library.js';

export default library({
  entry: { index: 'src/index.ts', 'rank-table': 'src/rank-graph/rank-table/index.ts' },
});
