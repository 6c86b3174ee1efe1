import { library } from '../../tools/build-config/src/library.js';

export default library({ entry: ['src/index.ts', 'src/internal.ts'] });
