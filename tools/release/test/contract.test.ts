import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { breaksOf, contractOf } from '../src/contract.js';
import { checkContract } from '../src/released.js';
import { ROOT } from '../src/workspace.js';

test('the plugin contract is that of the last release, or ABI_VERSION has risen', () => {
  expect(() => checkContract(ROOT)).not.toThrow();
});

const report = readFileSync(join(ROOT, 'packages/plugin-api/api/hcomm-plugin-api.api.md'), 'utf8');
function breaksAfter(old: string, replacement: string, guards = {}): string[] {
  expect(report).toContain(old);
  return breaksOf(contractOf(report), contractOf(report.replace(old, replacement)), guards);
}

test.each([
  ['checkAlive(): void;', '', 'Launcher.checkAlive is gone'],
  ['checkAlive(): void;', 'checkAlive(): void; flush(): void;', 'Launcher.flush is new, and not'],
  ['checkAlive(): void;', 'checkAlive?(): void;', 'Launcher.checkAlive has become optional'],
  ['allocate?(bytes', 'allocate(bytes', 'CommunicatorHandle.allocate has become required'],
  ['refuse(reason: string)', 'refuse(reason: Error)', 'Launcher.refuse was `(string) => void`'],
  ['readonly hash: number', 'readonly hash: bigint', 'Signature.hash was'],
  ['SCRATCH = -1', 'SCRATCH = -2', 'SCRATCH was `-1`'],
  ['"AIV", ', '', 'ENGINES was'],
  ['Task = SendTask', 'Task = NewTask | SendTask', 'Task has gained NewTask'],
])('changing %j to %j breaks it', (old, replacement, message) => {
  expect(breaksAfter(old, replacement)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['checkAlive(): void;', 'checkAlive(): void; flush?(): void;'],
  ['refuse(reason: string)', 'refuse(why: string)'],
  ['function formatProgram(', 'function show('],
])('changing %j to %j keeps it', (old, replacement) => {
  expect(breaksAfter(old, replacement)).toEqual([]);
});

test('a list may grow behind a symbol that is new and optional', () => {
  const grown = report
    .replace('Task = SendTask', 'Task = NewTask | SendTask')
    .replace('interface HcommPlugin {', 'interface HcommPlugin { newTasks?: boolean;');
  const breaksWith = (Task: string) => breaksOf(contractOf(report), contractOf(grown), { Task });
  expect(breaksWith('HcommPlugin.newTasks')).toEqual([]);
  expect(breaksWith('HcommPlugin.ccu')).toHaveLength(1);
});
