#pragma once

#include <vector>

#include "rail.h"

namespace hcomm::rdma {

/**
 * A stream's rails, and the socket that it was set up on. A queue pair says nothing when its peer
 * goes away, so the socket's end stands for that.
 *
 * The kernel delivers what was written to a socket, and reports a failure to both ends, whatever
 * the writer does next. For a queue pair a watchdog thread must do that: it keeps the set until its
 * data is delivered, holds up the process's exit as long, and ends the socket if a send fails.
 */
class RailSet {
 public:
  static std::shared_ptr<RailSet> create(std::vector<std::shared_ptr<Rail>> rails,
                                         Descriptor socket);
  RailSet(std::vector<std::shared_ptr<Rail>> rails, Descriptor socket);

  /** Readable after a completion on an armed rail, and once the peer has gone. */
  int eventDescriptor() const { return events_.get(); }
  /** Ends the socket, once the data is delivered. */
  void shutDown();
  /** Waits until the data is delivered, or never will be. */
  void settle();

  bool delivered();
  bool failed() const;
  bool peerGone() const;
  /** Ends the socket if that is due, and says whether it was. */
  bool endIfDue();

  const std::vector<std::shared_ptr<Rail>> rails;

 private:
  const Descriptor socket_, events_;
  std::atomic<bool> shutDown_{false};
};

}  // namespace hcomm::rdma
