// The few conversions between Node-API values and ours. TypeScript has checked the arguments, so
// a wrong one is a bug and only has to fail safely.
#pragma once

#include <dlfcn.h>
#include <node_api.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "../memory/mapping.h"

namespace hcomm {

inline void check(napi_status status) {
  if (status != napi_ok) throw std::invalid_argument("a native call got a wrong argument");
}

#ifdef _LIBCPP_VERSION
#define SHARED_STORE "NSt3__110shared_ptrINS_12BackingStoreEEE"
#else
#define SHARED_STORE "St10shared_ptrINS_12BackingStoreEE"
#endif

/** `v8::ArrayBuffer::New`, if this runtime has it, and has the same C++ library as the addon. */
inline const auto newArrayBuffer = reinterpret_cast<napi_value (*)(void*, std::shared_ptr<void>)>(
    dlsym(RTLD_DEFAULT, "_ZN2v811ArrayBuffer3NewEPNS_7IsolateE" SHARED_STORE));

/**
 * `v8::ArrayBuffer::GetBackingStore`, likewise: the libraries count references in different ways.
 * Holding its result keeps the bytes alive when the buffer is transferred. A `napi_ref` does not.
 */
inline const auto getBackingStore = reinterpret_cast<std::shared_ptr<void> (*)(napi_value)>(
    newArrayBuffer ? dlsym(RTLD_DEFAULT, "_ZN2v811ArrayBuffer15GetBackingStoreEv") : nullptr);

class Value {
 public:
  Value(napi_env env, napi_value value) : env_(env), value_(value) {}

  bool given() const {
    napi_valuetype type;
    check(napi_typeof(env_, value_, &type));
    return type != napi_undefined;
  }

  int32_t integer() const {
    int32_t result;
    check(napi_get_value_int32(env_, value_, &result));
    return result;
  }

  uint64_t wide() const {
    int64_t result;
    check(napi_get_value_int64(env_, value_, &result));
    return result;
  }

  std::string text() const {
    size_t size;
    check(napi_get_value_string_utf8(env_, value_, nullptr, 0, &size));
    std::string result(size, '\0');
    check(napi_get_value_string_utf8(env_, value_, result.data(), size + 1, &size));
    return result;
  }

  std::vector<Value> list() const {
    uint32_t length;
    check(napi_get_array_length(env_, value_, &length));
    std::vector<Value> result(length, *this);
    for (uint32_t i = 0; i < length; i++)
      check(napi_get_element(env_, value_, i, &result[i].value_));
    return result;
  }

  /** A typed array's bytes, valid until JavaScript runs again. */
  void view(Memory& memory) const {
    check(napi_get_buffer_info(env_, value_, reinterpret_cast<void**>(&memory.data), &memory.size));
  }

  Memory memory(bool pinned = false) const {
    Memory result;
    view(result);
    // An ending Worker finalizes its external buffers first, whoever holds their backing stores.
    if (pinned) result.pin = Mapping::holding({result.data, result.size});
    if (pinned && !result.pin) {
      napi_value buffer;
      check(napi_get_typedarray_info(env_, value_, nullptr, nullptr, nullptr, &buffer, nullptr));
      result.pin = getBackingStore(buffer);
    }
    return result;
  }

  napi_value raw() const { return value_; }
  napi_env env() const { return env_; }

 private:
  napi_env env_;
  napi_value value_;
};

inline napi_value toJs(napi_env, napi_value value) { return value; }

inline napi_value toJs(napi_env env, double number) {
  napi_value result;
  check(napi_create_double(env, number, &result));
  return result;
}

inline napi_value toJs(napi_env env, int32_t number) {
  napi_value result;
  check(napi_create_int32(env, number, &result));
  return result;
}

inline napi_value toJs(napi_env env, const char* text) {
  napi_value result;
  check(napi_create_string_utf8(env, text, NAPI_AUTO_LENGTH, &result));
  return result;
}

inline napi_value toJs(napi_env env, const std::vector<double>& numbers) {
  napi_value result;
  check(napi_create_array_with_length(env, numbers.size(), &result));
  for (size_t i = 0; i < numbers.size(); i++) {
    check(napi_set_element(env, result, i, toJs(env, numbers[i])));
  }
  return result;
}

/** Objects that JavaScript names by number, which is the cheapest argument to pass. */
template <typename T>
class Handles {
 public:
  int32_t add(std::shared_ptr<T> object) {
    if (unused_.empty()) {
      unused_.push_back(objects_.size());
      objects_.emplace_back();
    }
    const int32_t id = unused_.back();
    unused_.pop_back();
    objects_[id] = std::move(object);
    return id;
  }

  std::shared_ptr<T>& operator[](Value handle) { return at(handle.integer()); }

  std::shared_ptr<T>& at(uint32_t id) {
    if (id >= objects_.size() || !objects_[id]) throw std::invalid_argument("a handle is closed");
    return objects_[id];
  }

  std::shared_ptr<T> remove(Value handle) {
    std::shared_ptr<T> object = std::move((*this)[handle]);
    unused_.push_back(handle.integer());
    return object;
  }

 private:
  std::vector<std::shared_ptr<T>> objects_;
  std::vector<int32_t> unused_;
};

}  // namespace hcomm
