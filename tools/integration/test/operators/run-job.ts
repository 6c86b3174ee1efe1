// `runJob` as a program, so that another runtime can be the launcher.
import { runJob } from './jobs.js';

const [first] = await runJob(...(JSON.parse(process.argv[2]) as Parameters<typeof runJob>));
console.log(first);
