// Values as bytes. `v8.serialize` would give back typed arrays that are views of the whole message.
import type * as V8 from 'node:v8';
import { bytesOf, HcclError, type TypedArray } from '@hcomm/plugin-api';
import { show, typedArrayName } from '@hcomm/plugin-api/internal';
import { readPlain, writePlain } from './plain.js';

/** A view's class, and the arguments of its constructor. Without a length it tracks its buffer's. */
type View = [kind: string, buffer: ArrayBuffer, byteOffset: number, length?: number];

// Loaded on first use, to keep start-up short.
const v8 = (): typeof V8 => process.getBuiltinModule('node:v8');

/** V8's format starts with this, and that of `writePlain` never does. */
const V8_HEADER = 0xff;
/** Below this, copying an array costs less than moving it by itself. */
const LEAST_ATTACHED_BYTES = 32 * 1024;

/**
 * As `structuredClone` does, it keeps a view's whole buffer, and which views share one. With
 * `attachments`, the bytes of large views are listed there instead of being copied.
 */
export function serialize(value: unknown, attachments?: Uint8Array[]): Buffer {
  const plain = writePlain(value);
  if (plain) return plain;
  // This one leaves all views to `_writeHostObject`.
  const serializer = new (v8().DefaultSerializer)();
  const attached = new Set<ArrayBuffer>();
  const place: Place = (bytes, whole) => {
    if (!attachments || bytes.length < LEAST_ATTACHED_BYTES) return whole ?? bytes.slice().buffer;
    const standIn = whole ?? new ArrayBuffer(0);
    if (!attached.has(standIn))
      serializer.transferArrayBuffer(attachments.push(bytes) - 1, standIn);
    attached.add(standIn);
    return standIn;
  };
  const _writeHostObject = (object: object): void =>
    void serializer.writeValue(describe(object, place));
  Object.assign(serializer, { _writeHostObject }).writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** Each attachment must be a whole buffer. The value takes it over. */
export function deserialize(bytes: Uint8Array, attachments: readonly Uint8Array[] = []): unknown {
  if (bytes[0] !== V8_HEADER) {
    return readPlain(Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes));
  }
  const deserializer = new (v8().Deserializer)(bytes);
  attachments.forEach(({ buffer }, id) =>
    deserializer.transferArrayBuffer(id, buffer as ArrayBuffer),
  );
  const _readHostObject = (): ArrayBufferView => build(deserializer.readValue() as View);
  Object.assign(deserializer, { _readHostObject }).readHeader();
  return deserializer.readValue();
}

/** Gives the buffer to write for some bytes, which are all of `whole` if that is given. */
type Place = (bytes: Uint8Array, whole?: ArrayBuffer) => ArrayBuffer;

function describe(view: object, place: Place): View {
  if (!ArrayBuffer.isView(view)) throw new Error(`${show(view)} could not be cloned.`);
  const kind = Buffer.isBuffer(view) ? 'Buffer' : (typedArrayName(view) ?? 'DataView');
  const { buffer, byteOffset } = view as ArrayBufferView<ArrayBuffer>;
  const length = kind === 'DataView' ? view.byteLength : (view as TypedArray).length;
  // The rest of a Buffer's pool is other code's data, and shared memory cannot leave its process.
  if (kind === 'Buffer' || buffer[Symbol.toStringTag] !== 'ArrayBuffer') {
    return [kind, place(bytesOf(view as TypedArray)), 0, length];
  }
  if (buffer.resizable) return [kind, buffer, byteOffset, tracksLength(view) ? undefined : length];
  return [
    kind,
    buffer.byteLength > 0 ? place(new Uint8Array(buffer), buffer) : buffer,
    byteOffset,
    length,
  ];
}

/** Only a change of size shows it, so this shrinks a clone. A view of fixed length then breaks. */
function tracksLength(view: ArrayBufferView): boolean {
  const clone = structuredClone(view) as ArrayBufferView<ArrayBuffer>;
  const { buffer, byteOffset, byteLength } = clone;
  buffer.resize(byteLength > 0 ? byteOffset : buffer.maxByteLength);
  try {
    if (byteLength === 0) return clone.byteLength > 0;
    return (clone as TypedArray).at?.(0) === undefined && clone.byteLength === 0;
  } catch {
    return false;
  }
}

function build([kind, buffer, byteOffset, length]: View): ArrayBufferView {
  if (kind === 'Buffer') return Buffer.from(buffer);
  const Kind = Reflect.get(globalThis, kind) as typeof DataView | undefined;
  if (kind === 'DataView' || (Kind && 'BYTES_PER_ELEMENT' in Kind)) {
    return new Kind!(buffer, byteOffset, length);
  }
  throw new HcclError(
    'HCCL_E_NOT_SUPPORT',
    `A value holds a ${show(kind)}, which this Node.js lacks.`,
  );
}
