#include "rail.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/mman.h>

namespace hcomm::rdma {
namespace {

using verbs::ibv;

constexpr size_t kLeastRingBytes = 32 * 1024, kMostRingBytes = 1024 * 1024;
constexpr size_t kLeastSlotBytes = 4096, kMostWindow = 32;
/** A ring takes this fraction of the lockable memory that is left, so that later ones fit too. */
constexpr size_t kShare = 64;
/** For what needs no credit. Two credits, of half a window each, and one answer can be on the way.
 */
constexpr uint32_t kSpareSlots = 3;
constexpr uint64_t kArrayId = UINT64_MAX;
constexpr int kOtherFailure = -1;

void require(int error, const char* call) {
  if (error) throw std::system_error(error, std::generic_category(), call);
}

std::shared_ptr<Domain> domainFor(const std::string& device, Mode mode) {
  const auto common = Domain::common(device);
  return mode == Mode::kAccess ? std::make_shared<Domain>(common->context) : common;
}

RailAddress plan(verbs::Context* context, uint8_t port, size_t rails) {
  verbs::PortAttr attributes{};
  require(ibv().query_port(context, port, &attributes), "ibv_query_port");
  const size_t share = Region::ringBytesLeft() / kShare / rails;
  size_t ringBytes = kLeastRingBytes;
  while (ringBytes < kMostRingBytes && 2 * ringBytes <= share) ringBytes *= 2;
  RailAddress address{};
  address.lid = attributes.lid;
  address.mtu = attributes.active_mtu;
  require(getentropy(&address.psn, sizeof address.psn) ? errno : 0, "getentropy");
  address.psn &= 0xffffff;
  address.slotBytes = std::max(kLeastSlotBytes, ringBytes / kMostWindow);
  address.window = ringBytes / address.slotBytes;
  return address;
}

std::shared_ptr<Region> registerRings(std::shared_ptr<Domain> domain, Bytes bytes) {
  if (auto region = Region::create(std::move(domain), bytes, Region::kRings)) return region;
  const size_t limit = lockableBytes();
  if (limit == SIZE_MAX) throw std::runtime_error("it registers no more memory");
  throw std::runtime_error("the " + std::to_string(limit / 1024) +
                           " KiB of lockable memory are used up: raise `ulimit -l`");
}

/** Soft-RoCE takes 7 retries to mean for ever, so the device's own limit is not enough. */
Clock::duration patienceFor(const Path& path) {
  const std::chrono::nanoseconds retries((int64_t{4096} << path.timeout) * (path.retryCount + 1));
  return std::clamp<Clock::duration>(2 * retries, std::chrono::seconds(10),
                                     std::chrono::seconds(120));
}

uint32_t immediateOf(Record::Kind kind, uint32_t value) {
  return htonl(kind << Record::kValueBits | value);
}

template <typename Take>
void drain(verbs::Cq* cq, Take take) {
  constexpr int kBatch = 16;
  verbs::Wc completions[kBatch];
  for (int count = kBatch; count == kBatch;) {
    count = cq->context->poll_cq(cq, kBatch, completions);
    for (int i = 0; i < count; i++) take(completions[i]);
    if (count < 0) take(verbs::Wc{0, kOtherFailure, 0, 0, 0, 0, {}});
  }
}

}  // namespace

Rail::Pages::Pages(size_t size) : size(size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(pages == MAP_FAILED ? errno : 0, "mmap");
  madvise(pages, size, MADV_DONTFORK);
  data = static_cast<uint8_t*>(pages);
}

Rail::Pages::~Pages() { munmap(data, size); }

Rail::Rail(const std::string& device, uint8_t port, Mode mode, size_t rails)
    : mode(mode),
      domain(domainFor(device, mode)),
      port_(port),
      own_(plan(domain->context.get(), port, rails)),
      pages_((2 * own_.window + kSpareSlots) * own_.slotBytes),
      region_(registerRings(domain, {pages_.data, pages_.size})),
      events_(own(ibv().create_comp_channel(domain->context.get()), ibv().destroy_comp_channel,
                  "ibv_create_comp_channel")),
      sends_(createCq(own_.window + 1)),
      receives_(createCq(own_.window + kSpareSlots + 1)),
      ring_(createQp(own_.window, own_.window + kSpareSlots)),
      arrays_(mode == Mode::kArrays ? createQp(1, 1) : Owned<verbs::Qp>(nullptr, nullptr)) {
  fcntl(events_->fd, F_SETFL, O_NONBLOCK);
  own_.ringQp = ring_->qp_num;
  own_.arrayQp = arrays_ ? arrays_->qp_num : 0;
  for (uint32_t slot = 0; slot < own_.window + kSpareSlots; slot++) repost(slot);
}

Owned<verbs::Cq> Rail::createCq(uint32_t entries) {
  return own(ibv().create_cq(domain->context.get(), entries, nullptr, events_.get(), 0),
             ibv().destroy_cq, "ibv_create_cq");
}

Owned<verbs::Qp> Rail::createQp(uint32_t sends, uint32_t receives) {
  verbs::QpInitAttr wanted{};
  wanted.send_cq = sends_.get();
  wanted.recv_cq = receives_.get();
  wanted.cap = {sends, receives, 1, 1, 0};
  wanted.qp_type = verbs::kReliableConnection;
  wanted.sq_sig_all = true;
  auto qp = own(ibv().create_qp(domain->pd.get(), &wanted), ibv().destroy_qp, "ibv_create_qp");
  verbs::QpAttr attributes{};
  attributes.qp_state = verbs::kInit;
  attributes.port_num = port_;
  attributes.qp_access_flags = mode == Mode::kAccess ? verbs::kRemoteWrite | verbs::kRemoteRead : 0;
  require(ibv().modify_qp(qp.get(), &attributes, verbs::kToInit), "ibv_modify_qp");
  return qp;
}

void Rail::connect(const RailAddress& peer, const Path& path) {
  if (peer.slotBytes < kLeastSlotBytes || peer.window == 0)
    throw std::runtime_error("the peer's ring is too small");
  peer_ = peer;
  credits_ = peer.window;
  patience_ = patienceFor(path);
  verbs::QpAttr attributes{};
  attributes.path_mtu = std::min(own_.mtu, peer.mtu);
  attributes.rq_psn = peer.psn;
  attributes.sq_psn = own_.psn;
  attributes.max_rd_atomic = attributes.max_dest_rd_atomic = 1;
  // Credits keep a receive posted, so these only bound the wait for a peer that breaks the rules.
  attributes.min_rnr_timer = 24;
  attributes.rnr_retry = 6;
  attributes.timeout = path.timeout;
  attributes.retry_cnt = path.retryCount;
  verbs::AhAttr& way = attributes.ah_attr;
  std::memcpy(way.grh.dgid, path.gid.data(), path.gid.size());
  way.grh.sgid_index = path.gidIndex;
  way.grh.hop_limit = 64;
  way.grh.traffic_class = path.trafficClass;
  way.is_global = path.global;
  way.dlid = peer.lid;
  way.sl = path.serviceLevel;
  way.port_num = port_;
  const auto start = [&](verbs::Qp* qp, uint32_t peerQp) {
    attributes.dest_qp_num = peerQp;
    attributes.qp_state = verbs::kReadyToReceive;
    require(ibv().modify_qp(qp, &attributes, verbs::kToReadyToReceive), "no path to the peer");
    attributes.qp_state = verbs::kReadyToSend;
    require(ibv().modify_qp(qp, &attributes, verbs::kToReadyToSend), "ibv_modify_qp");
  };
  start(ring_.get(), peer.ringQp);
  if (arrays_) start(arrays_.get(), peer.arrayQp);
}

void Rail::poll() {
  if (completed_ != posted_ || sendingArray_) reapSends();
  drain(receives_.get(), [this](const verbs::Wc& completion) { takeReceive(completion); });
  sendOwed();
}

void Rail::reapSends() {
  std::lock_guard lock(reaping_);
  drain(sends_.get(), [this](const verbs::Wc& completion) {
    if (completion.status != verbs::kSuccess) return fail(completion.status);
    completion.wr_id == kArrayId ? void(sendingArray_ = false) : void(completed_++);
    silentSince_.reset();
  });
}

void Rail::takeReceive(const verbs::Wc& completion) {
  if (completion.status != verbs::kSuccess) {
    // A receive is only flushed. The send that was the cause says more.
    reapSends();
    return fail(completion.status);
  }
  if (completion.wr_id == kArrayId) return void(arrayBytes = completion.byte_len);
  const uint32_t slot = completion.wr_id, immediate = ntohl(completion.imm_data);
  const Record record{Record::Kind(immediate >> Record::kValueBits),
                      immediate % (1 << Record::kValueBits),
                      {receiveSlot(slot), completion.byte_len},
                      slot};
  switch (record.kind) {
    case Record::kData:
    case Record::kOffer:
      return arrived.push_back(record);
    case Record::kGrant:
      return grants.push_back(record);
    case Record::kCredit:
      credits_ += record.value;
      return repost(slot);
    case Record::kAnswer:
      answered = record.value;
      return repost(slot);
  }
  fail(kOtherFailure);
}

void Rail::arm() {
  for (verbs::Cq* cq : {sends_.get(), receives_.get()}) {
    if (cq->context->req_notify_cq(cq, false) != 0) fail(kOtherFailure);
  }
}

void Rail::takeEvents() {
  verbs::Cq* cq;
  void* unused;
  while (ibv().get_cq_event(events_.get(), &cq, &unused) == 0) ibv().ack_cq_events(cq, 1);
}

size_t Rail::send(Record::Kind kind, uint32_t value, const Bytes* parts, size_t count,
                  size_t skipped) {
  size_t size = 0;
  for (const Bytes* part = parts; part < parts + count && size < recordBytes(); part++) {
    const size_t from = std::min(skipped, part->size);
    const size_t taken = std::min(part->size - from, recordBytes() - size);
    if (taken > 0) copy(sendSlot() + size, part->data + from, taken);
    skipped -= from;
    size += taken;
  }
  credits_--;
  post(verbs::kSendWithImmediate, region_->part(sendSlot(), size), immediateOf(kind, value));
  lastData_ = posted_.load();
  return size;
}

void Rail::sendInPlace(verbs::Sge payload) {
  credits_--;
  post(verbs::kSendWithImmediate, payload, immediateOf(Record::kData, 0));
  lastData_ = posted_.load();
}

void Rail::release(const Record& record) {
  repost(record.slot);
  creditsOwed_++;
  sendOwed();
}

void Rail::answer(uint32_t bytes) {
  answerOwed_ = bytes;
  sendOwed();
}

void Rail::sendOwed() {
  if (answerOwed_ && hasRoom()) {
    post(verbs::kSendWithImmediate, {}, immediateOf(Record::kAnswer, *answerOwed_));
    answerOwed_.reset();
  }
  if (creditsOwed_ >= own_.window / 2 && hasRoom()) {
    post(verbs::kSendWithImmediate, {}, immediateOf(Record::kCredit, creditsOwed_));
    creditsOwed_ = 0;
  }
}

void Rail::sendArray(verbs::Sge source) {
  verbs::SendWr request{};
  request.wr_id = kArrayId;
  request.opcode = verbs::kSendWithImmediate;
  sendingArray_ = true;
  postSend(arrays_.get(), request, source);
}

void Rail::receiveArray(verbs::Sge target) {
  arrayBytes.reset();
  postReceive(arrays_.get(), kArrayId, target);
}

size_t Rail::put(RemoteAddress to, Bytes bytes) {
  if (!hasRoom()) return 0;
  const size_t size = std::min<size_t>(bytes.size, own_.slotBytes);
  copy(sendSlot(), bytes.data, size);
  post(verbs::kWrite, region_->part(sendSlot(), size), 0, to);
  lastData_ = posted_.load();
  return size;
}

Bytes Rail::get(RemoteAddress from, size_t size) {
  if (completed_ != posted_ || failed()) return {};
  if (reading_) return {pages_.data, std::exchange(reading_, 0)};
  reading_ = std::min<size_t>(size, own_.window * own_.slotBytes);
  post(verbs::kRead, region_->part(pages_.data, reading_), 0, from);
  return {};
}

void Rail::stop() {
  fail(kOtherFailure);
  ring_.reset();
  arrays_.reset();
}

bool Rail::delivered() {
  reapSends();
  std::lock_guard lock(reaping_);
  if (completed_ != posted_ || sendingArray_) {
    if (!silentSince_) silentSince_ = Clock::now();
    if (Clock::now() - *silentSince_ > patience_) fail(kOtherFailure);
  }
  return completed_ >= lastData_ && !sendingArray_;
}

uint8_t* Rail::receiveSlot(uint32_t slot) const {
  return pages_.data + size_t{own_.window + slot} * own_.slotBytes;
}

void Rail::repost(uint32_t slot) {
  postReceive(ring_.get(), slot, region_->part(receiveSlot(slot), own_.slotBytes));
}

void Rail::post(verbs::Opcode opcode, verbs::Sge local, uint32_t immediate, RemoteAddress remote) {
  verbs::SendWr request{};
  request.opcode = opcode;
  request.imm_data = immediate;
  request.remote_addr = remote.address;
  request.rkey = remote.key;
  posted_++;
  postSend(ring_.get(), request, local);
}

void Rail::postSend(verbs::Qp* qp, verbs::SendWr request, verbs::Sge local) {
  request.sg_list = &local;
  // To some devices, a length of 0 means 2 GiB.
  request.num_sge = local.length > 0;
  verbs::SendWr* rejected;
  if (!failed() && qp->context->post_send(qp, &request, &rejected) != 0) fail(kOtherFailure);
}

void Rail::postReceive(verbs::Qp* qp, uint64_t id, verbs::Sge target) {
  verbs::RecvWr request{id, nullptr, &target, 1}, *rejected;
  if (!failed() && qp->context->post_recv(qp, &request, &rejected) != 0) fail(kOtherFailure);
}

void Rail::fail(int status) {
  int none = verbs::kSuccess;
  status_.compare_exchange_strong(none, status);
}

}  // namespace hcomm::rdma
