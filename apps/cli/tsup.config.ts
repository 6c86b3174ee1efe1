import { library } from '../../tools/build-config/src/library.js';
import { buildPages } from './pages/build.js';

export default library({
  entry: {
    main: 'src/main.ts',
    'doctor-rank': 'src/doctor/doctor-rank.ts',
    'plan-worker': 'src/simulate/plan-worker.ts',
  },
  format: ['esm'],
  onSuccess: buildPages,
});
