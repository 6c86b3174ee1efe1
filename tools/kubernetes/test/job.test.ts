import { randomBytes } from 'node:crypto';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { freePort, outputsOf, Running } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { exercise, expectSoundJob } from '../../test-cluster/test/exercise.js';
import { clusterFor, temporaryFolder } from '../../test-cluster/test/support.js';

const documents = parseAllDocuments(readFileSync(join(import.meta.dirname, '../job.yaml'), 'utf8'));
const { Secret, Service, Job } = Object.fromEntries(
  documents.map((document) => [document.get('kind'), document.toJS()]),
);
const pod = Job.spec.template;
const indices = Array.from({ length: Job.spec.completions }, (_, index) => index);
const secrets = { [Secret.metadata.name]: { secret: randomBytes(32).toString('hex') } };

/** The variables that Kubernetes gives a pod of the job. */
function variablesOf(index: number) {
  const declared = pod.spec.containers[0].env.map(({ name, value, valueFrom }) => [
    name,
    value ?? secrets[valueFrom.secretKeyRef.name][valueFrom.secretKeyRef.key],
  ]);
  return { ...Object.fromEntries(declared), JOB_COMPLETION_INDEX: String(index) };
}

/** The name that the cluster's DNS gives a pod. */
const nameOf = (index: number) => `${Job.metadata.name}-${index}.${Service.metadata.name}`;

test('the three objects fit together', () => {
  expect(Job.spec).toMatchObject({ completionMode: 'Indexed', parallelism: indices.length });
  expect(Service.spec.clusterIP).toBe('None');
  expect(pod.metadata.labels).toMatchObject(Service.spec.selector);
  expect(pod.spec.subdomain).toBe(Service.metadata.name);
  expect(variablesOf(0)).toMatchObject({ MASTER_ADDR: nameOf(0), HCCL_SECRET: expect.any(String) });
  expect(Secret.data ?? Secret.stringData).toBeUndefined();
});

test("a job runs from the manifest's variables, on loopback", async () => {
  const loopback = { MASTER_ADDR: '127.0.0.1', MASTER_PORT: String(await freePort()) };
  const pods = indices.map(
    (index) => new Running(exercise(), { env: { ...variablesOf(index), ...loopback } }),
  );
  expectSoundJob(await outputsOf(pods), [indices.length]);
});

test("pods wait for the first one's name to resolve", async (context) => {
  const { hosts } = await clusterFor(context, { hosts: indices.length });
  const etc = temporaryFolder();
  writeFileSync(join(etc, 'hosts'), '127.0.0.1 localhost\n');
  writeFileSync(join(etc, 'nsswitch.conf'), 'hosts: files\n');
  // What is started on a test host has mounts of its own.
  const script = `for file in hosts nsswitch.conf; do mount --bind "$0/$file" /etc/$file || exit; done; exec "$@"`;
  const pods = indices.map((index) =>
    hosts[index].start(['sh', '-c', script, etc, ...exercise()], { env: variablesOf(index) }),
  );

  await Promise.all(pods.map((each) => each.nextLine()));
  await setTimeout(1000);
  appendFileSync(join(etc, 'hosts'), `${hosts[0].addresses[0]} ${nameOf(0)}\n`);
  expectSoundJob(
    await outputsOf(pods),
    indices.map(() => 1),
  );
});
