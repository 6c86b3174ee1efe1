import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type ErrorCode, HcclError } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { printParseErrorCode, visit } from 'jsonc-parser';
import stripJsonComments from 'strip-json-comments';
import { show } from './show.js';

export interface FileKind {
  readonly name: string;
  readonly maxBytes: number;
}

const KiB = 1024;
const MiB = 1024 * KiB;
const MAX_DEPTH = 256;

/** The limit is just below the longest string that V8 can hold. */
export const RANK_TABLE: FileKind = { name: 'rank table', maxBytes: 500 * MiB };
export const TOPOLOGY_FILE: FileKind = { name: 'topology file', maxBytes: 512 * KiB };

export function fileError(code: ErrorCode, path: string, what: string, cause?: unknown): HcclError {
  return new HcclError(code, `${printable(path)}: ${what}`, { cause });
}

/** Reads JSON with comments, in UTF-8 or in UTF-16 with a byte order mark. */
export function readJsonFile(path: string, kind: FileKind): unknown {
  const text = legacyHookDecode(readBytes(path, kind));
  try {
    return JSON.parse(/\/[/*]/.test(text) ? withoutComments(text) : text);
  } catch (error) {
    throw syntaxError(path, text, error);
  }
}

function withoutComments(text: string): string {
  // To strip-json-comments a lone CR does not end a comment.
  return stripJsonComments(text.replace(/\r(?!\n)/g, '\n'));
}

function readBytes(path: string, kind: FileKind): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    if (size > kind.maxBytes) throw tooLarge(path, kind, `has ${size} bytes`);
    // A pipe has no size, and a file that is being written grows.
    const chunks: Buffer[] = [];
    for (let total = 0; total <= kind.maxBytes;) {
      const chunk = Buffer.allocUnsafe(Math.max(size - total, 64 * KiB));
      const count = readSync(file, chunk);
      if (count === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      chunks.push(count < chunk.length ? Buffer.from(chunk.subarray(0, count)) : chunk);
      total += count;
    }
    throw tooLarge(path, kind, 'is too large');
  } catch (error) {
    if (error instanceof HcclError) throw error;
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [name, why] = getSystemErrorMap().get(errno) ?? ['', printable(message)];
    const reason = name === 'EISDIR' ? 'it is a directory' : why;
    throw fileError(
      'HCCL_E_OPEN_FILE_FAILURE',
      path,
      `cannot read the ${kind.name}: ${reason}.`,
      error,
    );
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function tooLarge(path: string, { name, maxBytes }: FileKind, fact: string): HcclError {
  const limit = maxBytes < MiB ? `${maxBytes / KiB} KiB` : `${maxBytes / MiB} MiB`;
  return fileError(
    'HCCL_E_PARA',
    path,
    `the file ${fact}; the size limit for a ${name} is ${limit}.`,
  );
}

const EXPECTATIONS: Readonly<Record<string, string>> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma or a closing bracket',
  CloseBraceExpected: '}',
  CloseBracketExpected: ']',
  EndOfFileExpected: 'the end of the file',
  UnexpectedEndOfString: 'a closing double quote on the same line',
  InvalidEscapeCharacter: 'each backslash to be doubled',
  InvalidUnicode: 'each backslash to be doubled, or four hex digits after \\u',
  InvalidCharacter: 'no tab or control character inside a string',
  InvalidSymbol: 'JSON, with keys and strings in straight double quotes',
};

/** Says where the text stops being JSON. `JSON.parse` gives no line, and often no position. */
function syntaxError(path: string, text: string, cause: unknown): HcclError {
  const unfinished = (what: string): HcclError =>
    fileError('HCCL_E_AGAIN', path, `${what}. It is cut short or still being written.`, cause);
  const invalid = (what: string): HcclError =>
    fileError('HCCL_E_PARA', path, `not valid JSON: ${what}.`, cause);

  const end = text.trimEnd().length;
  if (end === 0) return unfinished('the file is empty, where JSON was expected');
  if (text.slice(0, 64).includes('\0')) {
    return invalid('the file is binary, or UTF-16 without a byte order mark; save it as UTF-8');
  }

  let depth = 0;
  let hasBegun = false;
  let lastComma = 0;
  const enter = (): void => {
    hasBegun = true;
    if (++depth > MAX_DEPTH) throw invalid(`brackets nest more than ${MAX_DEPTH} deep`);
  };
  const leave = (): void => void depth--;
  try {
    visit(text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onSeparator(separator, offset) {
        if (separator === ',') lastComma = offset;
      },
      onError(code, offset, length, line, column) {
        const where = `line ${line + 1}, column ${column + 1}`;
        const token = text.slice(offset, offset + length);
        const isCloser = token === '}' || token === ']';
        const name = printParseErrorCode(code);
        if (hasBegun && name !== 'EndOfFileExpected' && offset + length >= end && !isCloser) {
          throw unfinished(`the JSON ends early, at ${where}`);
        }
        if (isCloser && withoutComments(text.slice(lastComma, offset)).trim() === ',') {
          throw invalid(`${where} has ${token} after a trailing comma; remove the comma`);
        }
        const expected = EXPECTATIONS[name] ?? 'a string, number or bracket';
        throw invalid(`${where} has ${show(token)}; expected ${expected}`);
      },
    });
  } catch (error) {
    if (error instanceof HcclError) return error;
    throw error;
  }
  return invalid(printable((cause as Error).message));
}
