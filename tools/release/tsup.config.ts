import { library } from '../build-config/src/library.js';

export default library({ entry: ['src/cli.ts'], format: ['esm'] });
