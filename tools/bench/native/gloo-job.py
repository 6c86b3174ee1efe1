"""A job of Gloo, as PyTorch ships it. Its ranks obey the same orders as src/rank.ts.

Usage: gloo-job.py SOCKET RANKS
"""
import os
import signal
import socket
import sys
import time
import traceback
from itertools import cycle, islice

import torch
import torch.distributed as dist

MOST_SMALL_BYTES, TURNS, FLOATS_PER_LINE = 4096, 16, 16


def repeated(period, first, length):
    """`length` elements of a repeated period, from the index `first`."""
    return period.roll(-(first % len(period))).repeat(length // len(period) + 1)[:length]


class Rank:
    """Calls the backend itself with ready arguments, past the Python of torch.distributed."""

    def __init__(self, group, rank, size, path):
        self.group, self.rank, self.size = group, rank, size
        # One period of each rank's input, and then one of their sum.
        with open(f"{path}.data", "rb") as file:
            values = torch.frombuffer(bytearray(file.read()), dtype=torch.float32)
        self.periods = values.chunk(size + 1)

    def prepare(self, operator, count):
        group, rank, size, share = self.group, self.rank, self.size, count // self.size
        self.operator, self.is_small = operator, 4 * count <= MOST_SMALL_BYTES
        *owners, total = self.periods
        self.source = repeated(owners[0 if operator == "broadcast" else rank], 0, count)
        if operator == "allGather":
            self.source = self.source[:share]
        length = share if operator == "reduceScatter" else count
        pairs = [(self.source.clone(), torch.zeros(length)) for _ in range(TURNS if self.is_small else 1)]
        # What this rank writes before the call, the result, and the arguments.
        self.turns = []
        for turn, (data, out) in zip(range(TURNS), cycle(pairs)):
            if operator == "allReduce":
                # PyTorch has it only in place. Gloo is not charged for a copy of the input.
                self.turns.append((out, out, ([out], dist.AllreduceOptions())))
            elif operator == "allToAll":
                self.turns.append((data, out, (out, data, [], [], dist.AllToAllOptions())))
            elif operator == "broadcast":
                options = dist.BroadcastOptions()
                options.rootRank = turn % size
                self.turns.append((out if turn % size == rank else None, out, ([out], options)))
            else:
                self.turns.append((data, out, (out, data)))
        self.call, self.expected = {
            "allReduce": (group.allreduce, [(total, 0, count)]),
            "allGather": (group._allgather_base, [(owner, 0, share) for owner in owners]),
            "reduceScatter": (group._reduce_scatter_base, [(total, rank * share, share)]),
            "allToAll": (group.alltoall_base, [(owner, rank * share, share) for owner in owners]),
            "broadcast": (group.broadcast, [(owners[0], 0, count)]),
        }[operator]

    def small_calls(self, turns):
        call = self.call
        start = time.perf_counter()
        for _, _, arguments in turns:
            call(*arguments).wait()
        return time.perf_counter() - start

    def large_calls(self, turns):
        seconds = 0
        for written, result, arguments in turns:
            if written is not None:
                written.copy_(self.source)
            self.group.barrier().wait()
            start = time.perf_counter()
            self.call(*arguments).wait()
            seconds += time.perf_counter() - start
            result[::FLOATS_PER_LINE].sum()
        return seconds

    def run(self, iterations):
        self.last_turns = self.turns[: iterations if self.is_small else 1]
        for written, result, _ in self.last_turns:
            result.zero_()
            if written is not None:
                written.copy_(self.source)
        calls = self.small_calls if self.is_small else self.large_calls
        self.group.barrier().wait()
        seconds = calls(islice(cycle(self.turns), iterations))
        self.group.barrier().wait()
        return seconds

    def count_wrong(self):
        if self.operator == "allReduce" and self.is_small:
            self.run(TURNS)  # The loop has summed its own sums.
        return sum(
            int(torch.count_nonzero(part != repeated(*due)))
            for _, result, _ in self.last_turns
            for part, due in zip(result.chunk(len(self.expected)), self.expected)
        )


def serve(path, rank, size):
    store = dist.FileStore(f"{path}.gloo", size)
    options = dist.ProcessGroupGloo._Options()
    options._devices = [dist.ProcessGroupGloo.create_device(hostname="127.0.0.1")]
    me = Rank(dist.ProcessGroupGloo(store, rank, size, options), rank, size, path)
    with socket.socket(socket.AF_UNIX) as driver, torch.inference_mode():
        driver.connect(path)
        for line in driver.makefile():
            order, *words = line.split()
            answer = 0
            if order == "prepare":
                me.prepare(words[0], int(words[1]) // 4)
            elif order == "run":
                answer = me.run(int(words[0]))
            else:
                answer = me.count_wrong()
            driver.sendall(f"{answer}\n".encode())


def end(ranks):
    for rank in ranks:
        os.kill(rank, signal.SIGKILL)
    sys.exit(1)


def main(path, size):
    # Importing PyTorch takes seconds, so the ranks are forked after one import.
    ranks = []
    signal.signal(signal.SIGTERM, lambda *_: end(ranks))
    for rank in range(int(size)):
        ranks.append(os.fork())
        if ranks[-1] == 0:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            try:
                serve(path, rank, int(size))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
    while ranks:
        ended, status = os.wait()
        ranks.remove(ended)
        if status != 0:
            end(ranks)


main(*sys.argv[1:])
