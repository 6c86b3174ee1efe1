import { library } from '../../tools/build-config/src/library.js';

export default library();
