// Declares what the C sample uses, so that a compiler can check it. Nothing
// implements it.
#include <stdint.h>

typedef enum { HCCL_SUCCESS = 0 } HcclResult;
typedef enum { HCCL_DATA_TYPE_FP32 = 4 } HcclDataType;
typedef enum { HCCL_REDUCE_SUM = 0 } HcclReduceOp;
typedef enum { HCCL_SEND = 0, HCCL_RECV = 1 } HcclSendRecvType;

// Distinct types, so that a swapped pair of handles is an error.
typedef struct Comm *HcclComm;
typedef struct Stream *aclrtStream;

typedef struct {
  HcclSendRecvType sendRecvType;
  void *buf;
  uint64_t count;
  HcclDataType dataType;
  uint32_t remoteRank;
} HcclSendRecvItem;

HcclResult HcclCommInitClusterInfo(const char *path, uint32_t rank,
                                   HcclComm *comm);
HcclResult HcclGetRankId(HcclComm comm, uint32_t *rank);
HcclResult HcclGetRankSize(HcclComm comm, uint32_t *size);
HcclResult HcclCommDestroy(HcclComm comm);
HcclResult HcclAllReduce(void *sendBuf, void *recvBuf, uint64_t count,
                         HcclDataType dataType, HcclReduceOp op, HcclComm comm,
                         aclrtStream stream);
HcclResult HcclBatchSendRecv(HcclSendRecvItem *items, uint32_t itemNum,
                             HcclComm comm, aclrtStream stream);
const char *HcclGetErrorString(HcclResult code);

int aclrtCreateStream(aclrtStream *stream);
int aclrtSynchronizeStream(aclrtStream stream);
int aclrtDestroyStream(aclrtStream stream);
const char *aclGetRecentErrMsg(void);
