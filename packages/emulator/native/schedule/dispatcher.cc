#include "schedule/dispatcher.h"

#include <tuple>

#include "faults.h"
#include "memory/pager.h"
#include "schedule/device.h"
#include "schedule/engine.h"
#include "schedule/launch.h"
#include "schedule/launch_log.h"

namespace emulator {
namespace {

size_t launches_on_all_devices;

Resources granted(const Launch& launch) {
  Resources needs = launch.needs;
  if (broken(Fault::kShareHeldUnits, launch.stream->device->index)) needs.shared = 0;
  return needs;
}

bool is_pinned(const Launch& launch) {
  return volume(launch.shape.cluster) > 1 || launch.stream->unit_mask != model().all_units();
}

bool goes_first(const Launch* a, const Launch* b) {
  const auto rank = [](const Launch* launch) {
    const int priority =
        broken(Fault::kIgnorePriority, launch->stream->device->index) ? 0 : launch->stream->priority;
    return std::tuple(priority, launch->ready_at, launch->serial);
  };
  return rank(a) < rank(b);
}

}  // namespace

Dispatcher::Dispatcher(int device) : device_(device), units_(model().units()), last_unit_(units_.size() - 1) {
  for (size_t unit = 0; unit < units_.size(); ++unit) units_[unit].id = model().unit_ids[unit];
}

void Dispatcher::add(Launch& launch) {
  Timeline& timeline = engine().timeline;
  follow_launcher(launch);
  launch.ready_at = timeline.now() + kCommandLatency;
  launches_.insert(std::upper_bound(launches_.begin(), launches_.end(), &launch, goes_first), &launch);
  ++launches_on_all_devices;
  if (launch.corruption) launch.corruption->kernel_starts();
  pager().watch();
  timeline.plan(launch.ready_at, device_, [this] { dispatch_soon(); });
}

// The hold changes as a launch starts. Those that are then running, and one that joins them, belong to no
// visit.
void Dispatcher::follow_launcher(Launch& launch) {
  const Hold asked = read_hold(device_).value_or(hold_);
  const bool changes = asked.visit != hold_.visit;
  hold_ = asked;
  launch.visit = changes && !launches_.empty() ? 0 : hold_.visit;
  if (!changes) return;
  for (Launch* running : launches_) running->visit = 0;
  log_visit(hold_.visit);
}

void Dispatcher::retire(Block& block) {
  Launch& launch = block.launch();
  block.unit().free.add(granted(launch), 1);
  block.unit().pinned -= is_pinned(launch);
  resident_threads_ -= volume(launch.shape.block);
  spare_blocks_.push_back(&block);
  if (++launch.retired == launch.blocks && !broken(Fault::kHang, device_)) complete(launch);
  dispatch_soon();
}

void Dispatcher::complete(Launch& launch) {
  launches_.erase(std::find(launches_.begin(), launches_.end(), &launch));
  if (--launches_on_all_devices == 0) pager().stop_watching();
  if (launch.corruption) launch.corruption->kernel_ends();
  log_launch(launch);
  launch.finish();
}

// Each die saves its blocks to an area of its own, so none changes die.
void Dispatcher::move_blocks() {
  std::vector<Unit*> destinations;
  for (Unit& unit : units_) destinations.push_back(&unit);
  const std::vector<Unit> before = units_;
  for (uint32_t die = 0; die < model().dies; ++die) {
    uint32_t on_die = 0;
    for (size_t group = die; group < model().groups.size(); group += model().dies)
      on_die |= model().groups[group];
    std::vector<size_t> ring;
    for (size_t unit = 0; unit < units_.size(); ++unit) {
      if (on_die >> unit & 1 && !units_[unit].pinned) ring.push_back(unit);
    }
    for (size_t at = 0; at < ring.size(); ++at) {
      Unit& next = units_[ring[(at + 1) % ring.size()]];
      next.free = before[ring[at]].free;
      next.busy_until = before[ring[at]].busy_until;
      destinations[ring[at]] = &next;
    }
  }
  for (const auto& block : blocks_) block->move_to(*destinations[&block->unit() - units_.data()]);
  dispatch_soon();
}

void Dispatcher::clear() {
  launches_on_all_devices -= launches_.size();
  if (launches_on_all_devices == 0) pager().stop_watching();
  launches_.clear();
  spare_blocks_.clear();
  blocks_.clear();
}

// After all else that is due now, so that launches and units that come free together are weighed together.
void Dispatcher::dispatch_soon() {
  if (dispatch_planned_) return;
  dispatch_planned_ = true;
  engine().timeline.plan(engine().timeline.now(), device_, [this] { dispatch(); });
}

void Dispatcher::dispatch() {
  dispatch_planned_ = false;
  for (Launch* launch : launches_) {
    if (must_wait(*launch)) continue;
    while (launch->dispatched < launch->blocks) {
      const uint32_t unit_mask =
          model().follows_amd_dispatch ? units_in_turn(*launch) : roomiest_units(*launch);
      if (!unit_mask) break;
      for (uint64_t left = volume(launch->shape.cluster); left > 0; --left) place_block(*launch, unit_mask);
    }
  }
}

bool Dispatcher::must_wait(const Launch& launch) const {
  if (launch.ready_at > engine().timeline.now()) return true;
  if (launch.dispatched > 0) return false;
  if (launch.shape.cooperative) {
    // Two grids that were each partly resident would wait for each other at their barriers.
    return broken(Fault::kConcurrentCooperative, device_) &&
           room(launch, launch.stream->unit_mask) < launch.blocks;
  }
  const auto cooperative = [](const Launch* other) { return other->shape.cooperative; };
  return broken(Fault::kSerializeStreams, device_) &&
         std::any_of(launches_.begin(), launches_.end(), cooperative);
}

// A lone block may go anywhere, and a cluster to the group with the most room. 0 where nothing fits.
uint32_t Dispatcher::roomiest_units(const Launch& launch) const {
  const uint32_t allowed = launch.stream->unit_mask;
  const uint64_t size = volume(launch.shape.cluster);
  if (size == 1) return room(launch, allowed) ? allowed : 0;

  const auto& groups = model().groups;
  const auto tighter = [&](uint32_t a, uint32_t b) {
    return room(launch, a & allowed) < room(launch, b & allowed);
  };
  const uint32_t roomiest = *std::max_element(groups.begin(), groups.end(), tighter) & allowed;
  return room(launch, roomiest) >= size ? roomiest : 0;
}

// The dies take turns, and within each die the groups. 0 while the group whose turn it is has no room,
// however much the others have. Only a group that could never hold the block or the cluster is passed over.
uint32_t Dispatcher::units_in_turn(Launch& launch) const {
  const auto& groups = model().groups;
  const uint32_t dies = model().dies;
  const uint64_t size = volume(launch.shape.cluster);
  for (size_t tried = 0; tried < groups.size(); ++tried, ++launch.turn) {
    const uint64_t turn = launch.turn % groups.size();
    const uint32_t group =
        groups[turn / dies * dies + (launch.first_die + turn) % dies] & launch.stream->unit_mask;
    if (blocks_in(group, granted(launch)) < size) continue;
    if (room(launch, group) < size) return 0;
    ++launch.turn;
    return group;
  }
  return 0;
}

uint64_t Dispatcher::room(const Launch& launch, uint32_t unit_mask) const {
  const Resources needs = granted(launch);
  unit_mask &= ~hold_.unit_mask;
  uint64_t blocks = 0;
  for (size_t unit = 0; unit < units_.size(); ++unit) {
    if (unit_mask >> unit & 1) blocks += units_[unit].free.room_for(needs);
  }
  return blocks;
}

// On the unit with the most room for it; equals take turns.
void Dispatcher::place_block(Launch& launch, uint32_t unit_mask) {
  const Resources needs = granted(launch);
  unit_mask &= ~hold_.unit_mask;
  const size_t first = last_unit_ + 1;
  uint64_t most = 0;
  for (size_t turn = 0; turn < units_.size(); ++turn) {
    const size_t unit = (first + turn) % units_.size();
    const uint64_t blocks = unit_mask >> unit & 1 ? units_[unit].free.room_for(needs) : 0;
    if (blocks <= most) continue;
    most = blocks;
    last_unit_ = unit;
  }
  units_[last_unit_].free.add(needs, -1);
  units_[last_unit_].pinned += is_pinned(launch);
  resident_threads_ += volume(launch.shape.block);

  if (spare_blocks_.empty()) spare_blocks_.push_back(blocks_.emplace_back(std::make_unique<Block>()).get());
  Block* block = spare_blocks_.back();
  spare_blocks_.pop_back();
  if (launch.dispatched == 0) launch.started_at = engine().timeline.now();
  try {
    block->begin(launch, launch.dispatched++, units_[last_unit_]);
  } catch (Status no_host_memory) {
    engine().lose(*launch.stream->device, no_host_memory);
  }
}

}  // namespace emulator
