#pragma once

#include "../../memory/shared-memory.h"
#include "../stream.h"
#include "peer-process.h"

namespace hcomm {

/** The size of the memory for a channel whose two rings hold `ringBytes` each. */
size_t shmStreamBytes(size_t ringBytes);

/**
 * A stream through `memory`, or null if that has an impossible size. The two ends take sides 0
 * and 1. `doorbell` is a socket to the peer: it wakes a sleeper and shows when the peer is gone.
 */
std::unique_ptr<Stream> makeShmStream(std::shared_ptr<SharedMemory> memory, int side,
                                      Descriptor doorbell, bool eager, const Ends& ends);

}  // namespace hcomm
