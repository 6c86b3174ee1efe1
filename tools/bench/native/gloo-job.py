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
        self.inputs = self.outputs = torch.empty(0)

    def prepare(self, operator, count):
        group, rank, size, share = self.group, self.rank, self.size, count // self.size
        if count > len(self.inputs):
            self.inputs, self.outputs = repeated(self.periods[rank], 0, count), torch.zeros(count)
        self.input = data = self.inputs[: share if operator == "allGather" else count]
        self.output = out = self.outputs[: share if operator == "reduceScatter" else count]
        self.operator = operator
        self.starts_filled = operator == "allReduce" or (operator == "broadcast" and rank == 0)
        *owners, total = self.periods

        if operator == "allReduce":
            # PyTorch has it only in place. Gloo is not charged for a copy of the input.
            self.call, self.arguments = group.allreduce, [([out], dist.AllreduceOptions())]
            self.expected = [(total, 0, count)]
        elif operator == "allGather":
            self.call, self.arguments = group._allgather_base, [(out, data)]
            self.expected = [(owner, 0, share) for owner in owners]
        elif operator == "reduceScatter":
            self.call, self.arguments = group._reduce_scatter_base, [(out, data)]
            self.expected = [(total, rank * share, share)]
        elif operator == "allToAll":
            options = dist.AllToAllOptions()
            self.call, self.arguments = group.alltoall_base, [(out, data, [], [], options)]
            self.expected = [(owner, rank * share, share) for owner in owners]
        else:
            self.call, self.arguments = group.broadcast, []
            for root in range(size):
                options = dist.BroadcastOptions()
                options.rootRank = root
                self.arguments.append(([out], options))
            self.expected = [(owners[0], 0, count)]

    def run(self, iterations):
        if self.starts_filled:
            self.output.copy_(self.input)
        else:
            self.output.zero_()
        call = self.call
        self.group.barrier().wait()
        start = time.perf_counter()
        for arguments in islice(cycle(self.arguments), iterations):
            call(*arguments).wait()
        seconds = time.perf_counter() - start
        self.group.barrier().wait()
        return seconds

    def count_wrong(self):
        if self.operator == "allReduce":
            self.run(1)  # The loop has summed its own sums.
        parts = zip(self.output.chunk(len(self.expected)), self.expected)
        return sum(int(torch.count_nonzero(part != repeated(*due))) for part, due in parts)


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
