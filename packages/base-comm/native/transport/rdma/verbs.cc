#include "verbs.h"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace hcomm::verbs {
namespace {

[[noreturn]] void refuse() {
  throw std::runtime_error(std::string("libibverbs did not load (") + dlerror() +
                           "): install rdma-core");
}

Library load() {
  void* const handle = dlopen("libibverbs.so.1", RTLD_NOW);
  if (!handle) refuse();
  Library library;
#define FIND(name) \
  (library.name = reinterpret_cast<decltype(library.name)>(dlsym(handle, "ibv_" #name)))
  const bool complete =
      FIND(get_device_list) && FIND(free_device_list) && FIND(get_device_name) &&
      FIND(open_device) && FIND(close_device) && FIND(query_port) && FIND(alloc_pd) &&
      FIND(dealloc_pd) && FIND(reg_mr) && FIND(dereg_mr) && FIND(create_comp_channel) &&
      FIND(destroy_comp_channel) && FIND(create_cq) && FIND(destroy_cq) && FIND(get_cq_event) &&
      FIND(ack_cq_events) && FIND(create_qp) && FIND(modify_qp) && FIND(destroy_qp);
  if (!complete) refuse();
  FIND(reg_mr_iova);
  FIND(is_fork_initialized);
#undef FIND
  return library;
}

}  // namespace

const Library& ibv() {
  static const Library library = load();
  return library;
}

}  // namespace hcomm::verbs
