// Values as bytes. `v8.serialize` would give back typed arrays that are views of the whole message.
import type * as V8 from 'node:v8';
import { bytesOf, HcclError, type TypedArray } from '@hcomm/plugin-api';
import { show, typedArrayName } from '@hcomm/plugin-api/internal';

/** A view's class, and the arguments of its constructor. Without a length it tracks its buffer's. */
type View = [kind: string, buffer: ArrayBuffer, byteOffset: number, length?: number];

// Loaded on first use, to keep start-up short.
const v8 = (): typeof V8 => process.getBuiltinModule('node:v8');

/** As `structuredClone` does, it keeps a view's whole buffer, and which views share one. */
export function serialize(value: unknown): Buffer {
  // This one leaves all views to `_writeHostObject`.
  const serializer = new (v8().DefaultSerializer)();
  const _writeHostObject = (object: object): void => void serializer.writeValue(describe(object));
  Object.assign(serializer, { _writeHostObject }).writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function deserialize(bytes: Uint8Array): unknown {
  const deserializer = new (v8().Deserializer)(bytes);
  const _readHostObject = (): ArrayBufferView => build(deserializer.readValue() as View);
  Object.assign(deserializer, { _readHostObject }).readHeader();
  return deserializer.readValue();
}

function describe(view: object): View {
  if (!ArrayBuffer.isView(view)) throw new Error(`${show(view)} could not be cloned.`);
  const kind = Buffer.isBuffer(view) ? 'Buffer' : (typedArrayName(view) ?? 'DataView');
  const { buffer, byteOffset } = view as ArrayBufferView<ArrayBuffer>;
  const length = kind === 'DataView' ? view.byteLength : (view as TypedArray).length;
  // The rest of a Buffer's pool is other code's data, and shared memory cannot leave its process.
  if (kind === 'Buffer' || buffer[Symbol.toStringTag] !== 'ArrayBuffer') {
    return [kind, bytesOf(view as TypedArray).slice().buffer, 0, length];
  }
  return [kind, buffer, byteOffset, buffer.resizable && tracksLength(view) ? undefined : length];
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
