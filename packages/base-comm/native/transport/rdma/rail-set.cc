#include "rail-set.h"

#include <pthread.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <cstdlib>
#include <thread>

namespace hcomm::rdma {
namespace {

using namespace std::chrono_literals;

class Watchdog {
 public:
  static Watchdog& get() {
    // Never destroyed: other threads may still run while the process exits.
    static Watchdog& watchdog = *new Watchdog;
    return watchdog;
  }

  void watch(std::shared_ptr<RailSet> set) {
    std::lock_guard lock(mutex_);
    if (!running_) std::thread([this] { run(); }).detach();
    running_ = true;
    sets_.push_back(std::move(set));
  }

  void forget(const RailSet& ended) {
    std::lock_guard lock(mutex_);
    dropIf([&](const auto& set) { return set.get() == &ended; });
  }

 private:
  Watchdog() {
    std::atexit([] {
      std::lock_guard lock(get().mutex_);
      for (const auto& set : get().sets_) set->settle();
    });
  }

  void run() {
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    pthread_setname_np(pthread_self(), "hcomm-rdma");
    std::unique_lock lock(mutex_);
    while (!sets_.empty()) {
      lock.unlock();
      std::this_thread::sleep_for(200ms);
      lock.lock();
      dropIf([](const auto& set) { return set->endIfDue(); });
    }
    running_ = false;
  }

  template <typename Test>
  void dropIf(Test test) {
    sets_.erase(std::remove_if(sets_.begin(), sets_.end(), test), sets_.end());
  }

  std::mutex mutex_;
  std::vector<std::shared_ptr<RailSet>> sets_;
  bool running_ = false;
};

/** A socket that was never connected polls like one that has ended. */
Descriptor orEnded(Descriptor given) {
  return given.get() >= 0 ? std::move(given)
                          : Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

}  // namespace

std::shared_ptr<RailSet> RailSet::create(std::vector<std::shared_ptr<Rail>> rails,
                                         Descriptor socket) {
  auto set = std::make_shared<RailSet>(std::move(rails), std::move(socket));
  Watchdog::get().watch(set);
  return set;
}

RailSet::RailSet(std::vector<std::shared_ptr<Rail>> all, Descriptor socket)
    : rails(std::move(all)),
      socket_(orEnded(std::move(socket))),
      events_(epoll_create1(EPOLL_CLOEXEC)) {
  const auto add = [&](int fd, uint32_t events) {
    epoll_event event{events, {}};
    if (events_.get() < 0 || epoll_ctl(events_.get(), EPOLL_CTL_ADD, fd, &event) != 0)
      throw std::system_error(errno, std::generic_category(), "epoll");
  };
  add(socket_.get(), EPOLLRDHUP);
  for (const auto& rail : rails) add(rail->eventDescriptor(), EPOLLIN);
}

void RailSet::shutDown() {
  shutDown_ = true;
  if (endIfDue()) Watchdog::get().forget(*this);
}

void RailSet::settle() {
  while (!delivered() && !failed() && !peerGone()) std::this_thread::sleep_for(200us);
}

bool RailSet::delivered() {
  bool all = true;
  for (const auto& rail : rails) all &= rail->delivered();
  return all;
}

bool RailSet::failed() const {
  return std::any_of(rails.begin(), rails.end(), [](const auto& rail) { return rail->failed(); });
}

bool RailSet::peerGone() const {
  pollfd socket{socket_.get(), POLLRDHUP, 0};
  return ::poll(&socket, 1, 0) > 0;
}

bool RailSet::endIfDue() {
  const bool due = (delivered() && shutDown_) || failed() || (shutDown_ && peerGone());
  if (due) shutdown(socket_.get(), SHUT_RDWR);
  return due;
}

}  // namespace hcomm::rdma
