// Makes JavaScript functions of methods that take `Value`s.
#pragma once

#include <utility>

#include "values.h"

namespace hcomm {

template <typename Owner, typename Result, typename... Values, size_t... I>
napi_value invoke(Result (Owner::*method)(Values...), napi_env env, napi_callback_info info,
                  std::index_sequence<I...>) {
  size_t count = sizeof...(I);
  napi_value arguments[sizeof...(I) + 1];
  void* self;
  check(napi_get_cb_info(env, info, &count, arguments, nullptr, &self));
  const auto call = [&] {
    return (static_cast<Owner*>(self)->*method)(Value(env, arguments[I])...);
  };
  if constexpr (std::is_void_v<Result>) {
    call();
    return nullptr;
  } else {
    return toJs(env, call());
  }
}

template <typename Owner, typename Result, typename... Values>
constexpr auto indicesOf(Result (Owner::*)(Values...)) {
  return std::index_sequence_for<Values...>{};
}

template <auto Method>
napi_property_descriptor method(const char* name, void* owner) {
  const auto call = [](napi_env env, napi_callback_info info) -> napi_value {
    try {
      return invoke(Method, env, info, indicesOf(Method));
    } catch (const std::exception& error) {
      napi_throw_error(env, nullptr, error.what());
      return nullptr;
    }
  };
  return {name, nullptr, call, nullptr, nullptr, nullptr, napi_default, owner};
}

}  // namespace hcomm
