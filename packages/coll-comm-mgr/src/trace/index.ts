export { CommunicatorTrace, flushIfDue } from './communicator-trace.js';
export { TracedLauncher } from './traced-launcher.js';
