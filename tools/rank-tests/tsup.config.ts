import { library } from '../build-config/src/library.js';

export default library({ format: ['esm'] });
