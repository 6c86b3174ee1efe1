import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { HcclError } from '../src/index.js';
import { checkKeys, checkOneOf, checkTimeout, checkWhole, printable } from '../src/internal.js';

test('an error of another realm or copy is recognised, but not as a subclass', () => {
  class Special extends HcclError {}
  const foreign = runInNewContext('({ [Symbol.for("hcomm.HcclError")]: true })');
  expect(
    [foreign, new Special('HCCL_E_PARA', ''), new Error()].map((e) => e instanceof HcclError),
  ).toEqual([true, true, false]);
  expect(new HcclError('HCCL_E_PARA', '') instanceof Special).toBe(false);
});

test.for([
  [() => checkKeys('f', { b: 1 }, new Set(['a'])), 'f: there is no option "b"; expected one of a.'],
  [() => checkKeys('f', Int8Array.of(1), new Set(['a'])), 'the options argument is an Int8Array;'],
  [
    () => checkTimeout('f', 'timeoutMs', NaN),
    'timeoutMs is NaN; expected a number of milliseconds',
  ],
  [() => checkWhole('f', 'root', 2n, 0, 3), 'f: root is 2n; expected a whole number from 0 to 3.'],
  [() => checkOneOf('f', 'op', 'x\ny', ['sum']), 'f: op is "x\\ny"; expected one of "sum".'],
] as const)(
  'a refusal names the argument, its value and what is wanted (%#)',
  ([check, message]) => {
    expect(check).toThrow(
      expect.objectContaining({ code: 'HCCL_E_PARA', message: expect.stringContaining(message) }),
    );
  },
);

test('printable text cannot steer a terminal', () => {
  expect(printable('é\u001b[2J\u202e')).toBe('é\\u001b[2J\\u202e');
});
