// The part of libibverbs' binary interface that we use. It is declared here, and loaded at run
// time, so that neither building nor installing needs rdma-core. test/fixtures/verbs-layout.cc
// compares it with the real header.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hcomm::verbs {

enum Access { kLocalWrite = 1, kRemoteWrite = 2, kRemoteRead = 4 };
enum Opcode { kWrite = 0, kSendWithImmediate = 3, kRead = 4 };
enum State { kInit = 1, kReadyToReceive = 2, kReadyToSend = 3 };
enum Status { kSuccess = 0, kRemoteAccessError = 10 };
constexpr int kReliableConnection = 2, kForkUnneeded = 2;
/** Which attributes each change of state takes. */
constexpr int kToInit = 0x39, kToReadyToReceive = 0x129181, kToReadyToSend = 0x12e01;

struct Device;
struct Pd;
struct Context;

struct Cq {
  Context* context;
};

struct CompChannel {
  Context* context;
  int fd;
};

struct Qp {
  Context* context;
  void* unused[5];
  uint32_t handle, qp_num;
};

struct Mr {
  void* unused[4];
  uint32_t handle, lkey, rkey;
};

struct Sge {
  uint64_t addr;
  uint32_t length, lkey;
};

struct SendWr {
  uint64_t wr_id;
  SendWr* next;
  Sge* sg_list;
  int num_sge, opcode;
  uint32_t send_flags, imm_data;
  uint64_t remote_addr;
  uint32_t rkey;
  uint64_t unused[9];
};

struct RecvWr {
  uint64_t wr_id;
  RecvWr* next;
  Sge* sg_list;
  int num_sge;
};

struct Wc {
  uint64_t wr_id;
  int status, opcode;
  uint32_t vendor_err, byte_len, imm_data, unused[5];
};

/** The header's inline functions call the device's driver through these. */
struct Context {
  void* unused[12];
  int (*poll_cq)(Cq*, int, Wc*);
  int (*req_notify_cq)(Cq*, int);
  void* moreUnused[12];
  int (*post_send)(Qp*, SendWr*, SendWr**);
  int (*post_recv)(Qp*, RecvWr*, RecvWr**);
};

struct PortAttr {
  int state, max_mtu, active_mtu, unused[5];
  uint16_t pkey_tbl_len, lid;
  int moreUnused[7];
};

struct QpCap {
  uint32_t max_send_wr, max_recv_wr, max_send_sge, max_recv_sge, max_inline_data;
};

struct QpInitAttr {
  void* qp_context;
  Cq *send_cq, *recv_cq;
  void* srq;
  QpCap cap;
  int qp_type, sq_sig_all;
};

struct AhAttr {
  struct alignas(8) {
    uint8_t dgid[16];
    uint32_t flow_label;
    uint8_t sgid_index, hop_limit, traffic_class;
  } grh;
  uint16_t dlid;
  uint8_t sl, src_path_bits, static_rate, is_global, port_num;
};

struct QpAttr {
  int qp_state, cur_qp_state, path_mtu, path_mig_state;
  uint32_t qkey, rq_psn, sq_psn, dest_qp_num, qp_access_flags;
  QpCap cap;
  AhAttr ah_attr, alt_ah_attr;
  uint16_t pkey_index, alt_pkey_index;
  uint8_t en_sqd_async_notify, sq_draining, max_rd_atomic, max_dest_rd_atomic, min_rnr_timer;
  uint8_t port_num, timeout, retry_cnt, rnr_retry, alt_port_num, alt_timeout;
  uint32_t rate_limit;
};

/** Each is the library's function of that name, after `ibv_`. */
struct Library {
  Device** (*get_device_list)(int*);
  void (*free_device_list)(Device**);
  const char* (*get_device_name)(Device*);
  Context* (*open_device)(Device*);
  int (*close_device)(Context*);
  int (*query_port)(Context*, uint8_t, PortAttr*);
  Pd* (*alloc_pd)(Context*);
  int (*dealloc_pd)(Pd*);
  Mr* (*reg_mr)(Pd*, void*, size_t, int);
  int (*dereg_mr)(Mr*);
  CompChannel* (*create_comp_channel)(Context*);
  int (*destroy_comp_channel)(CompChannel*);
  Cq* (*create_cq)(Context*, int, void*, CompChannel*, int);
  int (*destroy_cq)(Cq*);
  int (*get_cq_event)(CompChannel*, Cq**, void**);
  void (*ack_cq_events)(Cq*, unsigned);
  Qp* (*create_qp)(Pd*, QpInitAttr*);
  int (*modify_qp)(Qp*, QpAttr*, int);
  int (*destroy_qp)(Qp*);
  // Older versions lack these.
  Mr* (*reg_mr_iova)(Pd*, void*, size_t, uint64_t, int);
  int (*is_fork_initialized)();
};

/** Throws `std::runtime_error` if the library cannot be loaded. */
const Library& ibv();

}  // namespace hcomm::verbs
