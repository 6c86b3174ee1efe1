import { library } from '../../tools/build-config/src/library.js';

export default library({
  entry: { main: 'src/main.ts', 'doctor-rank': 'src/doctor/doctor-rank.ts' },
  format: ['esm'],
});
