import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readRankTable } from '../../src/rank-graph/rank-table/index.js';
import {
  edited,
  folder,
  RANK_TABLE,
  read,
  refusal,
  SERVER_TABLE,
  TOPOLOGY,
  write,
} from './tables.js';

const pretty = (data: unknown): string => JSON.stringify(data, null, 2);
const commented = (text: string): string =>
  `// a "table", {of} 八\n${text.replaceAll('[\n', '[ // list\n').replace('{', '{ /* top */')} // end`;
const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');
const keys = (text: string, respell: (key: string) => string): string =>
  text.replace(/"\w+":/g, respell);

const SAVED_AS: Record<string, (text: string) => string | Buffer> = {
  'UTF-8 with a BOM': (text) => `\uFEFF${text}`,
  'UTF-16 LE': utf16,
  'UTF-16 BE': (text) => utf16(text).swap16(),
  comments: commented,
  'comments and CRLF, in UTF-16': (text) => utf16(commented(text).replaceAll('\n', '\r\n')),
  'comments and CR': (text) => commented(text).replaceAll('\n', '\r'),
  'a comment in Latin-1': (text) => Buffer.from(`// café\n${text}`, 'latin1'),
  'keys in capitals': (text) => keys(text, (key) => key.toUpperCase()),
  'keys in camel case': (text) =>
    keys(text, (key) => key.replace(/_(.)/g, (_, c) => c.toUpperCase())),
  'keywords in the other case': (text) =>
    text
      .replace(/"[A-Z][A-Z0-9_]+"/g, (word) => word.toLowerCase())
      .replace(/completed|d2h/g, (word) => word.toUpperCase()),
  'numbers for strings': (text) => text.replace(/"(\d+(\.\d)?)"/g, '$1'),
  'strings for numbers': (text) => text.replace(/: (\d+)/g, ': "$1"'),
};

describe('files as people save them', () => {
  it.each(Object.entries(SAVED_AS))('read the same with %s', (_, save) => {
    expect(read(save(pretty(SERVER_TABLE))).fingerprint).toBe(read(SERVER_TABLE).fingerprint);
    expect(read(save(pretty(RANK_TABLE)), save(pretty(TOPOLOGY))).fingerprint).toBe(
      read(RANK_TABLE, TOPOLOGY).fingerprint,
    );
  });

  it('keep slashes and escaped quotes inside a name', () => {
    const name = 'a//b \\" /* c */ \\';
    const table = edited(SERVER_TABLE, { version: '1.0', 'server_list.0.server_id': name });
    expect(read(commented(pretty(table))).ranks[0].serverId).toBe(name);
  });
});

describe('a file that is still being written', () => {
  it('is HCCL_E_AGAIN wherever it is cut', () => {
    const table = { ...RANK_TABLE, rank_list: RANK_TABLE.rank_list.slice(0, 1), rank_count: 1 };
    const text = JSON.stringify({ extra: [true, null, -1.5e30, 'é\u0001"'], ...table });
    const bytes = Buffer.from(text.replace('{', '{ /* a */ // b\n'));
    for (let length = 0; length < bytes.length; length++) {
      const half = bytes.subarray(0, length);
      expect(refusal(() => read(half)).code, String(half)).toBe('HCCL_E_AGAIN');
    }
    expect(read(bytes).graph.size).toBe(1);
  });
});

describe('a bad file', () => {
  it.each<[string, string | Buffer, string]>([
    ['a trailing comma', '{"a": [1, // x\n ]}', 'line 2, column 2 has ] after a trailing comma'],
    ['a last trailing comma', '{"a": 1,}', 'trailing comma'],
    ['a missing comma', '{\n "a": 1\n "b": 2}', 'line 3, column 2 has "\\"b\\""; expected a comma'],
    ['curly quotes', '{“a”: 1}', 'straight double quotes'],
    ['single quotes at the end', `{"a": 'b'}`, 'straight double quotes'],
    ['a Windows path', '{"a": "C:\\users"}', 'backslash'],
    ['text after the end', '{} {}', 'expected the end of the file'],
    ['YAML', 'status: completed', 'not valid JSON: line 1, column 1'],
    ['a list', '[1]', 'the JSON is a list of 1; expected an object'],
    ['endless brackets', '['.repeat(100_000), 'nest more than 256 deep'],
    ['UTF-16 with no BOM', Buffer.from('{}', 'utf16le'), 'save it as UTF-8'],
    ['two spellings of a key', '{"version": "1.0", "Version": "2.0"}', 'version is given twice'],
    [
      'a name in Latin-1',
      Buffer.from(pretty(SERVER_TABLE).replace('n0', 'né'), 'latin1'),
      'save the file as UTF-8',
    ],
    ['an escape sequence', '{"version": "\\u001b[2J\\u009b\\u202e"}', '"\\u001b[2J\\u009b\\u202e"'],
  ])('with %s is refused', (_, content, message) => {
    const error = refusal(() => read(content));
    expect(error.message).toContain(message);
    expect(error.code).toBe('HCCL_E_PARA');
  });

  it('over the size limit is refused by its size', () => {
    const path = write('huge.json', '{');
    truncateSync(path, 500 * 2 ** 20 + 1);
    expect(() => readRankTable(path)).toThrow(/has 524288001 bytes; the size limit .* is 500 MiB/);
  });

  it('that never ends is refused', () => {
    expect(() => readRankTable(write('table.json', RANK_TABLE), { topoFile: '/dev/zero' })).toThrow(
      /size limit/,
    );
  });

  it('that cannot be read says why', () => {
    expect(refusal(() => readRankTable(join(folder, 'absent.json')))).toMatchObject({
      code: 'HCCL_E_OPEN_FILE_FAILURE',
      message: expect.stringMatching(/absent.json: cannot read the rank table: no such file/),
    });
    expect(() => readRankTable(folder)).toThrow(/it is a directory/);
    expect(() => readRankTable('')).toThrow(/expected a file's path/);
  });
});
