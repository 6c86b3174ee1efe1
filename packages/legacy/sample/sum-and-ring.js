// sum-and-ring.c, line by line: `&x` is the box `x`, and reading `x` is `x.value`.
//   npx hccl run -n 4 sum-and-ring.js group-list.json
import {
  aclGetRecentErrMsg,
  aclrtCreateStream,
  aclrtDestroyStream,
  aclrtSynchronizeStream,
  HCCL_DATA_TYPE_FP32,
  HCCL_RECV,
  HCCL_REDUCE_SUM,
  HCCL_SEND,
  HCCL_SUCCESS,
  HcclAllReduce,
  HcclBatchSendRecv,
  HcclCommDestroy,
  HcclCommInitClusterInfo,
  HcclGetErrorString,
  HcclGetRankId,
  HcclGetRankSize,
} from '@hccl/legacy';

function check(result) {
  if (result === HCCL_SUCCESS) return;
  console.error('%s\n%s', HcclGetErrorString(result), aclGetRecentErrMsg());
  process.exit(1);
}

async function main(argv) {
  const comm = {};
  const stream = {};
  const [rank, size] = [{}, {}];
  check(await HcclCommInitClusterInfo(argv[1], Number(process.env.RANK), comm));
  check(HcclGetRankId(comm.value, rank));
  check(HcclGetRankSize(comm.value, size));
  check(aclrtCreateStream(stream));

  const count = 4;
  const shard = new Float32Array(count);
  const sum = new Float32Array(count);
  const passed = new Float32Array(count);
  for (let i = 0; i < count; i++) shard[i] = 10 * rank.value + i;

  const fp32 = HCCL_DATA_TYPE_FP32;
  const next = (rank.value + 1) % size.value;
  const previous = (rank.value + size.value - 1) % size.value;
  const ring = [
    { sendRecvType: HCCL_SEND, buf: shard, count, dataType: fp32, remoteRank: next },
    { sendRecvType: HCCL_RECV, buf: passed, count, dataType: fp32, remoteRank: previous },
  ];
  check(HcclAllReduce(shard, sum, count, fp32, HCCL_REDUCE_SUM, comm.value, stream.value));
  check(HcclBatchSendRecv(ring, 2, comm.value, stream.value));
  check(await aclrtSynchronizeStream(stream.value));
  console.log('rank %d: sum %d, passed %d', rank.value, sum[3], passed[3]);

  check(await aclrtDestroyStream(stream.value));
  check(await HcclCommDestroy(comm.value));
}

await main(process.argv.slice(1));
