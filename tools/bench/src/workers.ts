// Runs rank.js, with the same arguments, as two worker threads.
import { launch } from '@hccl/ops';

const args = process.argv.slice(2);
await launch(new URL('rank.js', import.meta.url), { size: 2, mode: 'worker', args });
