export { installDebian } from './apt.js';
export { type ClusterOptions, createCluster, type TestCluster, whyNoCluster } from './cluster.js';
export { compileC } from './compile.js';
export { cacheDirectory, installConda, installPeer } from './conda.js';
export { createGuests } from './guests/guests.js';
export { freePort, outputsOf, runJob, startJob } from './job.js';
export { installMpi } from './mpi.js';
export { type Command, type Environment, type Outcome, run, Running } from './process.js';
export { type Host, interfaceOf, localHost, type TestHost } from './test-host.js';
