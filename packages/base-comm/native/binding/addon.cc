// The addon's exports. `src/common/addon.ts` documents them.
#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "../executor/background.h"
#include "../executor/foreground.h"
#include "../transport/shm-transport.h"
#include "../transport/tcp-transport.h"
#include "values.h"

namespace hcomm {
namespace {

Descriptor duplicate(int fd) {
  if (fd < 0) return Descriptor();
  Descriptor copy(fcntl(fd, F_DUPFD_CLOEXEC, 0));
  if (copy.get() < 0) throw std::system_error(errno, std::generic_category(), "dup");
  return copy;
}

/** The numbers of `start`. Shared memory passes them faster than Node-API converts them. */
struct Registers {
  uint32_t executable, call, check, stalledMicros, totalMicros, outcome;
};

/** Everything that one JavaScript thread owns. */
class Addon {
 public:
  explicit Addon(napi_env env) : env(env) {}

  const char* vectorLevel() { return hcomm::vectorLevel(); }
  int32_t canPin() { return getBackingStore != nullptr; }

  int32_t createRings(Value ringBytes) {
    return SharedMemory::create(shmTransportBytes(ringBytes.integer()));
  }
  int32_t mapMemory(Value fd) {
    auto memory = SharedMemory::map(fd.integer());
    return memory ? memories_.add(std::move(memory)) : -1;
  }
  void closeDescriptor(Value fd) { close(fd.integer()); }
  void releaseMemory(Value memory) { memories_.remove(memory); }
  int32_t openMailbox(Value name) { return hcomm::openMailbox(name.text()); }
  int32_t postDescriptor(Value name, Value fd) {
    return hcomm::postDescriptor(name.text(), fd.integer());
  }
  int32_t takeDescriptor(Value mailbox) { return hcomm::takeDescriptor(mailbox.integer()); }

  int32_t openStream(Value key) { return streams_.add(Stream::named(key.text())); }
  void releaseStream(Value stream) { streams_.remove(stream); }

  void attachMemory(Value stream, Value memory, Value side, Value doorbell) {
    auto transport =
        makeShmTransport(memories_[memory], side.integer(), duplicate(doorbell.integer()));
    if (!transport) throw std::invalid_argument("the shared memory has a wrong size");
    streams_[stream]->attach(std::move(transport));
    Sleeper::ringAll();
  }

  void attachSockets(Value stream, Value fds, Value early) {
    const std::vector<Value> descriptors = fds.list(), prefixes = early.list();
    std::vector<Socket> sockets;
    for (size_t i = 0; i < descriptors.size(); i++) {
      const Memory prefix = prefixes.at(i).memory();
      sockets.push_back(
          {duplicate(descriptors[i].integer()), {prefix.data, prefix.data + prefix.size}});
    }
    if (sockets.empty()) sockets.push_back({Descriptor(), {}});
    streams_[stream]->attach(makeTcpTransport(std::move(sockets)));
    Sleeper::ringAll();
  }

  void wakeAll() { Sleeper::ringAll(); }

  void startDriver(Value onCompletion, Value pins, Value registers) {
    pins_ = pins.integer() && getBackingStore;
    registers_ = words(registers, sizeof(Registers) / sizeof(uint32_t));
    sleeper_ = std::make_unique<Sleeper>();
    check(napi_create_threadsafe_function(env, onCompletion.raw(), nullptr, toJs(env, "hcomm"), 0,
                                          1, nullptr, nullptr, nullptr, nullptr, &announcer_));
    check(napi_unref_threadsafe_function(env, announcer_));
    // Hooks run in reverse, so the thread is joined before the function that it calls goes away.
    const auto join = [](void* self) { static_cast<Addon*>(self)->background_.reset(); };
    check(napi_add_env_cleanup_hook(env, join, this));
    background_ = std::make_unique<Background>([announcer = announcer_] {
      napi_call_threadsafe_function(announcer, nullptr, napi_tsfn_nonblocking);
    });
  }

  void keepAlive(Value wanted) {
    background();
    check((wanted.integer() ? napi_ref_threadsafe_function : napi_unref_threadsafe_function)(
        env, announcer_));
  }

  int32_t createGroup(Value abortFlag, Value crowded) {
    return groups_.add(std::make_shared<Group>(Group{words(abortFlag, 1), crowded.integer() != 0}));
  }
  void releaseGroup(Value group) { groups_.remove(group); }

  int32_t createThread(Value group, Value progress) {
    const auto thread = std::make_shared<Thread>(groups_[group], words(progress, 2));
    return thread->id = threads_.add(thread);
  }
  void dropLaunches(Value handle) {
    Thread& thread = *threads_[handle];
    background().call([&] { background().drop(thread); });
  }
  void releaseThread(Value thread) { threads_.remove(thread); }

  std::vector<double> faultOf(Value thread) {
    const Fault& fault = threads_[thread]->fault();
    const Envelope& received = fault.received;
    return {double(fault.kind),
            double(fault.peer),
            double(int32_t(received.call)),
            double(int32_t(received.check)),
            double(received.size),
            double(fault.expected.size)};
  }

  int32_t openPort(Value stream) {
    const auto port = std::make_shared<AccessPort>(streams_[stream]);
    background().call([&] { background().ports.push_back(port); });
    return ports_.add(port);
  }
  void expose(Value handle, Value key, Value array) {
    AccessPort& port = *ports_[handle];
    background().call(
        [&, key = key.integer(), memory = array.memory(pins_)] { port.expose(key, memory); });
  }
  void conceal(Value handle, Value key) {
    AccessPort& port = *ports_[handle];
    background().call([&, key = key.integer()] { port.conceal(key); });
  }
  void closePort(Value handle) {
    const auto port = ports_.remove(handle);
    background().call([&] {
      auto& served = background().ports;
      served.erase(std::find(served.begin(), served.end(), port));
      port->close();
    });
  }

  int32_t load(Value thread, Value code, Value streams, Value ports) {
    const Memory words = code.memory();
    auto executable = std::make_shared<Executable>();
    executable->program =
        decodeProgram(reinterpret_cast<double*>(words.data), words.size / sizeof(double));
    executable->thread = threads_[thread];
    for (const Value stream : streams.list()) executable->streams.push_back(streams_[stream]);
    for (const Value port : ports.list()) {
      executable->ports.push_back(port.integer() < 0 ? nullptr : ports_[port]);
    }
    executable->checkBinding();
    return executables_.add(std::move(executable));
  }
  void unload(Value executable) { executables_.remove(executable); }

  void start(Value input, Value output) {
    if (!registers_.data) throw std::logic_error("the driver is not running");
    Registers& registers = *reinterpret_cast<Registers*>(registers_.data);
    current_.executable = executables_.at(registers.executable).get();
    current_.call = registers.call;
    current_.check = registers.check;
    input.view(current_.buffers[0]);
    output.view(current_.buffers[1]);
    const Stay stay{registers.stalledMicros, registers.totalMicros};
    registers.outcome =
        uint32_t(runInForeground(*current_.executable->thread, current_, stay, *sleeper_));
  }

  void submit(Value executable, Value call, Value checksum, Value begun, Value arrays) {
    QueuedLaunch launch;
    launch.keep = executables_[executable];
    launch.executable = launch.keep.get();
    launch.call = call.integer();
    launch.check = checksum.integer();
    launch.begun = begun.integer();
    launch.buffers = pinAll(arrays);
    background().submit(std::move(launch));
  }

  int32_t copyBuffer(Value handle, Value newer, Value index) {
    Thread& thread = *threads_[handle];
    bool copied = true;
    // The front of the queue may have moved on, but its back is as the caller left it.
    background().call([&, newer = uint32_t(newer.integer()), buffer = index.integer()] {
      if (newer < thread.queue.size())
        copied = thread.copyBuffer(thread.queue.rbegin()[newer], buffer);
    });
    return copied;
  }

  std::vector<double> takeCompletions(Value milliseconds) {
    std::vector<double> flat;
    for (const auto completion : background().takeCompletions(milliseconds.integer())) {
      flat.insert(flat.end(), {double(completion.thread), double(completion.failed)});
    }
    return flat;
  }

  const napi_env env;

 private:
  Background& background() {
    if (!background_) throw std::logic_error("the driver is not running");
    return *background_;
  }

  Memory words(Value array, size_t count) {
    Memory memory = array.memory(pins_);
    if (memory.size < count * sizeof(int32_t)) throw std::invalid_argument("an array is too short");
    return memory;
  }

  std::vector<Memory> pinAll(Value arrays) {
    std::vector<Memory> buffers;
    for (const Value array : arrays.list()) buffers.push_back(array.memory(pins_));
    return buffers;
  }

  Handles<SharedMemory> memories_;
  Handles<Stream> streams_;
  Handles<AccessPort> ports_;
  Handles<Group> groups_;
  Handles<Thread> threads_;
  Handles<Executable> executables_;
  Launch current_{nullptr, 0, 0, std::vector<Memory>(2)};
  Memory registers_;
  bool pins_ = false;
  napi_threadsafe_function announcer_ = nullptr;
  std::unique_ptr<Sleeper> sleeper_;
  std::unique_ptr<Background> background_;
};

template <typename Result, typename... Values, size_t... I>
napi_value invoke(Result (Addon::*method)(Values...), napi_env env, napi_callback_info info,
                  std::index_sequence<I...>) {
  size_t count = sizeof...(I);
  napi_value arguments[sizeof...(I) + 1];
  void* self;
  check(napi_get_cb_info(env, info, &count, arguments, nullptr, &self));
  const auto call = [&] {
    return (static_cast<Addon*>(self)->*method)(Value(env, arguments[I])...);
  };
  if constexpr (std::is_void_v<Result>) {
    call();
    return nullptr;
  } else {
    return toJs(env, call());
  }
}

template <typename Result, typename... Values>
constexpr auto indicesOf(Result (Addon::*)(Values...)) {
  return std::index_sequence_for<Values...>{};
}

template <auto Method>
napi_value exported(napi_env env, napi_callback_info info) {
  try {
    return invoke(Method, env, info, indicesOf(Method));
  } catch (const std::exception& error) {
    napi_throw_error(env, nullptr, error.what());
    return nullptr;
  }
}

}  // namespace
}  // namespace hcomm

NAPI_MODULE_INIT() {
  using namespace hcomm;
  Addon* addon = new Addon(env);
  const auto destroy = [](void* self) { delete static_cast<Addon*>(self); };
  napi_add_env_cleanup_hook(env, destroy, addon);
#define EXPORT(name) \
  { #name, nullptr, exported < &Addon::name>, nullptr, nullptr, nullptr, napi_default, addon }
  const napi_property_descriptor functions[] = {
      EXPORT(vectorLevel),   EXPORT(canPin),          EXPORT(createRings),
      EXPORT(mapMemory),     EXPORT(closeDescriptor), EXPORT(releaseMemory),
      EXPORT(openMailbox),   EXPORT(postDescriptor),  EXPORT(takeDescriptor),
      EXPORT(openStream),    EXPORT(releaseStream),   EXPORT(attachMemory),
      EXPORT(attachSockets), EXPORT(wakeAll),         EXPORT(startDriver),
      EXPORT(keepAlive),     EXPORT(createGroup),     EXPORT(releaseGroup),
      EXPORT(createThread),  EXPORT(dropLaunches),    EXPORT(releaseThread),
      EXPORT(faultOf),       EXPORT(openPort),        EXPORT(expose),
      EXPORT(conceal),       EXPORT(closePort),       EXPORT(load),
      EXPORT(unload),        EXPORT(start),           EXPORT(submit),
      EXPORT(copyBuffer),    EXPORT(takeCompletions),
  };
  napi_define_properties(env, exports, std::size(functions), functions);
  return exports;
}
