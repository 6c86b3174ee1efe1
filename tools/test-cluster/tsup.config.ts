import { library } from '../build-config/src/library.js';

export default library({
  entry: {
    index: 'src/index.ts',
    agent: 'src/guests/agent.ts',
    'stand-in': 'src/guests/stand-in.ts',
  },
  format: ['esm'],
});
