// The addon's exports. `src/common/addon.ts` documents them.
#include "../executor/background.h"
#include "../executor/foreground.h"
#include "channels.h"
#include "exports.h"
#include "launch-tables.h"
#include "receive-buffers.h"

#ifdef HCOMM_RDMA
#include "rdma.h"
#endif

namespace hcomm {
namespace {

/** The numbers of `start`. Shared memory passes them faster than Node-API converts them. */
struct Registers {
  uint32_t executable, call, check, stalledMicros, totalMicros, outcome;
};

/** A launch that has begun on the calling thread, until it is submitted. */
struct Stalled {
  const Launch* launch = nullptr;
  std::shared_ptr<const Executable> keep;
};

/** Everything that one JavaScript thread owns. */
class Addon {
 public:
  explicit Addon(napi_env env) : env(env) {}

  const char* vectorLevel() { return hcomm::vectorLevel(); }
  int32_t canPin() { return getBackingStore != nullptr; }

  void wakeAll() { Sleeper::ringAll(); }

  napi_value reuseBuffer(Value size) { return receiveBuffers_.reuse(size.wide()); }
  void keepBuffer(Value array) { receiveBuffers_.keep(array); }
  void dropBuffers() { receiveBuffers_ = {}; }

  void startDriver(Value onCompletion, Value pins, Value registers) {
    pins_ = pins.integer() && getBackingStore;
    registers_ = words(registers, sizeof(Registers) / sizeof(uint32_t));
    sleeper_ = std::make_unique<Sleeper>();
    check(napi_create_threadsafe_function(env, onCompletion.raw(), nullptr, toJs(env, "hcomm"), 0,
                                          1, nullptr, nullptr, nullptr, nullptr, &notifier_));
    check(napi_unref_threadsafe_function(env, notifier_));
    // Hooks run in reverse, so the thread is joined before the function that it calls goes away.
    const auto join = [](void* self) {
      static_cast<Addon*>(self)->background_.reset();
      // A Worker may be terminated between `start` and `submit`.
      static_cast<Addon*>(self)->abandon();
    };
    check(napi_add_env_cleanup_hook(env, join, this));
    background_ = std::make_unique<Background>([notifier = notifier_] {
      napi_call_threadsafe_function(notifier, nullptr, napi_tsfn_nonblocking);
    });
  }

  void keepAlive(Value wanted) {
    background();
    check((wanted.integer() ? napi_ref_threadsafe_function : napi_unref_threadsafe_function)(
        env, notifier_));
  }

  int32_t createGroup(Value abortFlag, Value oversubscribed) {
    return groups_.add(
        std::make_shared<Group>(Group{words(abortFlag, 1), oversubscribed.integer() != 0}));
  }
  void releaseGroup(Value group) { groups_.remove(group); }

  int32_t createThread(Value group, Value progress) {
    const auto thread = std::make_shared<Thread>(groups_[group], words(progress, 2));
    return thread->id = threads_.add(thread);
  }
  void traceThread(Value thread, Value ring) {
    threads_[thread]->trace = std::make_unique<Trace>(ring.memory(pins_));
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

  const char* problemOf(Value thread) { return threads_[thread]->fault().problem.c_str(); }

  int32_t openPort(Value stream) {
    const auto port = std::make_shared<AccessPort>(channels.streams[stream]);
    background().call([&] { background().ports.push_back(port); });
    return ports_.add(port);
  }
  void expose(Value handle, Value key, Value array, Value lasting) {
    AccessPort& port = *ports_[handle];
    background().call([&, key = key.integer(), memory = array.memory(pins_),
                       lasting = lasting.integer()] { port.expose(key, memory, lasting); });
  }
  void revoke(Value handle, Value key) {
    AccessPort& port = *ports_[handle];
    background().call([&, key = key.integer()] { port.revoke(key); });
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
    decodeProgram(reinterpret_cast<double*>(words.data), words.size / sizeof(double),
                  executable->program);
    executable->isShort = ShortProgram::suits(executable->program);
    return bind(std::move(executable), thread, streams, ports);
  }
  int32_t stretch(Value handle, Value ends) {
    const Executable& model = *executables_[handle];
    require(!model.sequencer && model.fixedBuffers.empty(),
            "only a plain program can be stretched");
    const Memory words = ends.memory();
    auto executable = std::make_shared<Executable>();
    executable->program = stretchProgram(model.program, reinterpret_cast<double*>(words.data),
                                         words.size / sizeof(double));
    executable->thread = model.thread;
    executable->streams = model.streams;
    executable->ports = model.ports;
    executable->isShort = ShortProgram::suits(executable->program);
    return executables_.add(std::move(executable));
  }
  int32_t loadMicrocode(Value thread, Value code, Value streams, Value ports, Value traps) {
    const Memory words = code.memory();
    std::vector<std::string> messages;
    for (const Value trap : traps.list()) messages.push_back(trap.text());
    auto executable = std::make_shared<Executable>();
    executable->sequencer = std::make_unique<Sequencer>(
        reinterpret_cast<double*>(words.data), words.size / sizeof(double), std::move(messages));
    executable->program = executable->sequencer->program();
    executable->program.steps.clear();
    return bind(std::move(executable), thread, streams, ports);
  }
  void chain(Value stages, Value buffers) {
    const std::vector<Value> handles = stages.list(), arrays = buffers.list();
    Executable& first = *executables_[handles.at(0)];
    first.isShort = false;
    for (size_t i = 0; i < handles.size(); i++) {
      executables_[handles[i]]->fixedBuffers = pinAll(arrays.at(i));
      if (i > 0) first.followers.push_back(executables_.remove(handles[i]));
    }
  }
  void unload(Value executable) {
    executables_.remove(executable);
    tables_.forget(executable.integer());
  }

  void logCalls(Value thread, Value head, Value calls, Value described) {
    threads_[thread]->log.emplace(words(head, sizeof(CallLog::Head) / sizeof(uint32_t)),
                                  words(calls, 2), words(described, 1));
  }
  void addToTable(Value table, Value input, Value output) {
    const Registers& given = registers();
    const Executable& executable = *executables_.at(given.executable);
    if (!executable.thread->log) throw std::logic_error("it has no log");
    const InlineBudget budget{given.stalledMicros, given.totalMicros};
    tables_.add(table.integer(), input.memory(), output.memory(),
                {&executable, executable.thread.get(), given.executable, given.check, budget});
  }
  napi_value startFromTable(Value table, Value input, Value output) {
    input.view(current_.buffers[0]);
    output.view(current_.buffers[1]);
    return runFromTable(table.integer());
  }
  napi_value startInPlace(Value table, Value array) {
    array.view(current_.buffers[0]);
    current_.buffers[1].data = current_.buffers[0].data;
    current_.buffers[1].size = current_.buffers[0].size;
    return runFromTable(table.integer());
  }

  void start(Value input, Value output) { run(current_, {input, output}); }
  void startMicrocode(Value input, Value output, Value arguments, Value onChip) {
    run(currentMicrocode_, {input, output, arguments, onChip});
  }

  void submit(Value executable, Value call, Value checksum, Value begun, Value arrays) {
    QueuedLaunch launch;
    launch.keep = executables_[executable];
    launch.executable = launch.keep.get();
    launch.call = call.integer();
    launch.check = checksum.integer();
    launch.begun = begun.integer();
    launch.buffers = pinAll(arrays);
    if (launch.begun) takeOver(launch);
    background().submit(std::move(launch));
  }

  void abandon() {
    const Stalled stalled = std::exchange(stalled_, {});
    if (stalled.launch) stalled.keep->thread->cancel(*stalled.launch);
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
  Channels channels;
#ifdef HCOMM_RDMA
  RdmaChannels rdma{channels};
#endif

 private:
  Background& background() {
    if (!background_) throw std::logic_error("the driver is not running");
    return *background_;
  }

  int32_t bind(std::shared_ptr<Executable> executable, Value thread, Value streams, Value ports) {
    executable->thread = threads_[thread];
    executable->streams.reserve(executable->program.peers.size());
    executable->ports.reserve(executable->program.peers.size());
    for (const Value stream : streams.list())
      executable->streams.push_back(channels.streams[stream]);
    for (const Value port : ports.list()) {
      executable->ports.push_back(port.integer() < 0 ? nullptr : ports_[port]);
    }
    executable->checkBinding(executable->program);
    return executables_.add(std::move(executable));
  }

  Registers& registers() {
    if (!registers_.data) throw std::logic_error("the driver is not running");
    return *reinterpret_cast<Registers*>(registers_.data);
  }

  void run(Launch& launch, std::initializer_list<Value> arrays) {
    Registers& given = registers();
    launch.call = given.call;
    launch.check = given.check;
    for (size_t i = 0; i < arrays.size(); i++) arrays.begin()[i].view(launch.buffers[i]);
    launch.executable = executables_.at(given.executable).get();
    given.outcome = uint32_t(run(*launch.executable->thread, launch, given.executable,
                                 {given.stalledMicros, given.totalMicros}));
  }

  napi_value runFromTable(uint32_t table) {
    Launch& launch = current_;
    const auto* const entry = tables_.find(table, launch.buffers[0], launch.buffers[1]);
    if (!entry) return toJs(env, -1);
    Thread& thread = *entry->thread;
    if (thread.aborted() || !thread.log->begin(entry->hash, launch.call, launch.check))
      return toJs(env, -1);
    launch.executable = entry->executable;
    const InlineBudget budget = budgetAfter(thread.punctualLaunches++, entry->budget);
    const Outcome outcome = run(thread, launch, entry->handle, budget);
    if (outcome == Outcome::kDone) return thread.log->finish(), nullptr;
    thread.punctualLaunches = 0;
    registers() = {entry->handle, launch.call, launch.check, 0, 0, 0};
    return toJs(env, int32_t(outcome));
  }

  Outcome run(Thread& thread, Launch& launch, uint32_t handle, InlineBudget budget) {
    const Outcome outcome = runInForeground(thread, launch, budget, *sleeper_);
    if (outcome == Outcome::kStalled) stalled_ = {&launch, executables_.at(handle)};
    return outcome;
  }

  void takeOver(const QueuedLaunch& launch) {
    const Launch* before = std::exchange(stalled_, {}).launch;
    if (!before) throw std::logic_error("no launch has begun");
    for (size_t i = 0; i < std::min(before->buffers.size(), launch.buffers.size()); i++) {
      if (before->buffers[i].data == launch.buffers[i].data) continue;
      launch.keep->thread->cancelPrivateRendezvous(before->buffers[i]);
    }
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

  Handles<AccessPort> ports_;
  Handles<Group> groups_;
  Handles<Thread> threads_;
  Handles<Executable> executables_;
  Launch current_{nullptr, 0, 0, std::vector<Memory>(2)};
  Launch currentMicrocode_{nullptr, 0, 0, std::vector<Memory>(4)};
  LaunchTables tables_;
  Stalled stalled_;
  ReceiveBuffers receiveBuffers_;
  Memory registers_;
  bool pins_ = false;
  napi_threadsafe_function notifier_ = nullptr;
  std::unique_ptr<Sleeper> sleeper_;
  std::unique_ptr<Background> background_;
};

}  // namespace
}  // namespace hcomm

NAPI_MODULE_INIT() {
  using namespace hcomm;
  Addon* addon = new Addon(env);
  const auto destroy = [](void* self) { delete static_cast<Addon*>(self); };
  napi_add_env_cleanup_hook(env, destroy, addon);
  addon->channels.define(env, exports);
#ifdef HCOMM_RDMA
  addon->rdma.define(env, exports);
#endif
#define EXPORT(name) method<&Addon::name>(#name, addon)
  const napi_property_descriptor functions[] = {
      EXPORT(vectorLevel),    EXPORT(canPin),       EXPORT(wakeAll),         EXPORT(startDriver),
      EXPORT(keepAlive),      EXPORT(createGroup),  EXPORT(releaseGroup),    EXPORT(createThread),
      EXPORT(traceThread),    EXPORT(dropLaunches), EXPORT(releaseThread),   EXPORT(faultOf),
      EXPORT(openPort),       EXPORT(expose),       EXPORT(revoke),          EXPORT(closePort),
      EXPORT(load),           EXPORT(chain),        EXPORT(unload),          EXPORT(start),
      EXPORT(submit),         EXPORT(copyBuffer),   EXPORT(takeCompletions), EXPORT(loadMicrocode),
      EXPORT(startMicrocode), EXPORT(problemOf),    EXPORT(abandon),         EXPORT(reuseBuffer),
      EXPORT(keepBuffer),     EXPORT(dropBuffers),  EXPORT(logCalls),        EXPORT(addToTable),
      EXPORT(startFromTable), EXPORT(startInPlace), EXPORT(stretch),
  };
  napi_define_properties(env, exports, std::size(functions), functions);
  return exports;
}
