// Each rank has a vector. They add all of them up, and then pass their own round a ring.
// Arguments: a rank table. The launcher sets RANK. Buffers are in host memory.
#include <stdio.h>
#include <stdlib.h>
#include "hccl/hccl.h"

static void check(int result) {
  if (result == HCCL_SUCCESS) return;
  fprintf(stderr, "%s\n%s\n", HcclGetErrorString(result), aclGetRecentErrMsg());
  exit(1);
}

int main(int argc, char **argv) {
  HcclComm comm;
  aclrtStream stream;
  uint32_t rank, size;
  check(HcclCommInitClusterInfo(argv[1], atoi(getenv("RANK")), &comm));
  check(HcclGetRankId(comm, &rank));
  check(HcclGetRankSize(comm, &size));
  check(aclrtCreateStream(&stream));

  const uint64_t count = 4;
  float *shard = calloc(count, sizeof(float));
  float *sum = calloc(count, sizeof(float));
  float *passed = calloc(count, sizeof(float));
  for (uint64_t i = 0; i < count; i++) shard[i] = 10 * rank + i;

  const HcclDataType fp32 = HCCL_DATA_TYPE_FP32;
  const uint32_t next = (rank + 1) % size;
  const uint32_t previous = (rank + size - 1) % size;
  HcclSendRecvItem ring[] = {
    { HCCL_SEND, shard, count, fp32, next },
    { HCCL_RECV, passed, count, fp32, previous },
  };
  check(HcclAllReduce(shard, sum, count, fp32, HCCL_REDUCE_SUM, comm, stream));
  check(HcclBatchSendRecv(ring, 2, comm, stream));
  check(aclrtSynchronizeStream(stream));
  printf("rank %u: sum %g, passed %g\n", rank, sum[3], passed[3]);

  check(aclrtDestroyStream(stream));
  check(HcclCommDestroy(comm));
}
