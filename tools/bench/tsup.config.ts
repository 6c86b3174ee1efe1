import { library } from '../build-config/src/library.js';

export default library({
  entry: ['src/{cli,rank,join,rank-table,workers}.ts', 'src/probes/*.ts'],
  format: ['esm'],
});
