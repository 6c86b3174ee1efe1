interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What `store` has under `key`. `make` gives it the first time. */
export function memo<Key, Value>(
  store: Store<Key, Value>,
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make()));
  return value;
}
