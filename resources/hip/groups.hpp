// Cooperative groups over warps of 32 lanes. HIP's own groups span whole wavefronts, and in HIP 5.2 and 6.2 they
// lack votes, reductions and scans.
#pragma once
#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>

#include "warp.hpp"

namespace pw {
namespace groups {

// A block, or some lanes of one warp.
class thread_group {
 public:
  __device__ thread_group(unsigned size, unsigned rank, unsigned lanes) : size_(size), rank_(rank), lanes_(lanes) {}
  __device__ unsigned size() const { return size_; }
  __device__ unsigned num_threads() const { return size_; }
  __device__ unsigned thread_rank() const { return rank_; }
  __device__ void sync() const { lanes_ ? syncwarp(lanes_) : __syncthreads(); }
  // The mask of the members; 0 for a block.
  __device__ unsigned lanes() const { return lanes_; }

 private:
  unsigned size_, rank_, lanes_;
};

struct thread_block : thread_group {
  __device__ thread_block() : thread_group(size(), thread_rank(), 0) {}
  __device__ static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  __device__ static unsigned num_threads() { return size(); }
  __device__ static unsigned thread_rank() { return thread_in_block(); }
  __device__ static void sync() { __syncthreads(); }
  __device__ static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __device__ static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  __device__ static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  __device__ static dim3 group_dim() { return dim_threads(); }
};
__device__ inline thread_block this_thread_block() { return thread_block(); }

struct grid_group {
  using count = unsigned long long;
  __device__ static count num_blocks() { return count(gridDim.x) * gridDim.y * gridDim.z; }
  __device__ static count block_rank() { return (count(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  __device__ static count size() { return num_blocks() * thread_block::size(); }
  __device__ static count num_threads() { return size(); }
  __device__ static count thread_rank() { return block_rank() * thread_block::size() + thread_in_block(); }
  __device__ static dim3 block_index() { return thread_block::group_index(); }
  __device__ static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ bool is_valid() const { return ::cooperative_groups::this_grid().is_valid(); }
  __device__ void sync() const { ::cooperative_groups::this_grid().sync(); }
};
__device__ inline grid_group this_grid() { return grid_group(); }

// Any lanes of one warp. Ranks, and the bits of a ballot, count the members only.
class coalesced_group : public thread_group {
 public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
      : thread_group(count(lanes), count(lanes & lanemask_lt()), lanes), part_(part), parts_(parts) {}
  __device__ unsigned meta_group_rank() const { return part_; }
  __device__ unsigned meta_group_size() const { return parts_; }
  __device__ int any(int vote) const { return any_sync(lanes(), vote); }
  __device__ int all(int vote) const { return all_sync(lanes(), vote); }
  __device__ unsigned ballot(int vote) const { return packed(ballot_sync(lanes(), vote)); }
  template <class Value> __device__ unsigned match_any(Value value) const {
    return packed(match_any_sync(lanes(), value));
  }
  template <class Value> __device__ unsigned match_all(Value value, int &all_match) const {
    return packed(match_all_sync(lanes(), value, &all_match));
  }
  template <class Value> __device__ Value shfl(Value value, unsigned rank) const {
    unsigned rest = lanes();
    for (rank %= size(); rank > 0; rank--) rest &= rest - 1;
    return shfl_sync(lanes(), value, __ffs(int(rest)) - 1);
  }
  template <class Value> __device__ Value shfl_up(Value value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class Value> __device__ Value shfl_down(Value value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

 private:
  __device__ static unsigned count(unsigned lanes) { return __popc(lanes); }
  __device__ unsigned packed(unsigned bits) const {
    const unsigned first = __ffs(int(lanes())) - 1, run = lanes() >> first;
    if ((run & (run + 1)) == 0) return (bits & lanes()) >> first;
    unsigned result = 0;
    for (unsigned rest = lanes(), bit = 1; rest != 0; rest &= rest - 1, bit *= 2)
      if (bits & rest & -rest) result |= bit;
    return result;
  }
  unsigned part_, parts_;
};
__device__ inline coalesced_group coalesced_threads() { return coalesced_group(activemask()); }

__device__ inline unsigned tile_lanes(unsigned size) { return ~0u >> (warp_size - size) << (lane_id() & -size); }

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public coalesced_group {
  static_assert(Size <= warp_size && (Size & (Size - 1)) == 0, "A tile holds 1, 2, 4, 8, 16 or 32 threads.");

 public:
  __device__ thread_block_tile(unsigned part, unsigned parts) : coalesced_group(tile_lanes(Size), part, parts) {}
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static unsigned thread_rank() { return lane_id() % Size; }
  __device__ void sync() const { syncwarp(lanes()); }
  __device__ unsigned ballot(int vote) const { return (ballot_sync(lanes(), vote) & lanes()) >> (lane_id() & -Size); }
#define PW_TILE_SHUFFLE(name)                                                \
  template <class Value> __device__ Value name(Value value, int which) const { \
    return name##_sync(lanes(), value, which, Size);                         \
  }
  PW_TILE_SHUFFLE(shfl)
  PW_TILE_SHUFFLE(shfl_up)
  PW_TILE_SHUFFLE(shfl_down)
  PW_TILE_SHUFFLE(shfl_xor)
#undef PW_TILE_SHUFFLE
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
 public:
  __device__ thread_block_tile(unsigned part, unsigned parts) : thread_block_tile<Size>(part, parts) {}
};

template <unsigned Size, class Parent> __device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}
__device__ inline thread_block_tile<1> this_thread() { return {thread_in_block(), thread_block::size()}; }

__device__ inline coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  const unsigned part = parent.thread_rank() / size, parts = (parent.size() + size - 1) / size;
  return coalesced_group(parent.lanes() ? match_any_sync(parent.lanes(), part) : tile_lanes(size), part, parts);
}
template <class Label> __device__ coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  const unsigned lanes = match_any_sync(parent.lanes(), label), first = lanes & -lanes;
  const unsigned firsts = ballot_sync(parent.lanes(), first == lanemask_eq()) & parent.lanes();
  return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}
__device__ inline coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  const unsigned chosen = ballot_sync(parent.lanes(), side) & parent.lanes();
  const bool is_split = chosen != 0 && chosen != parent.lanes();
  return coalesced_group(side ? chosen : parent.lanes() & ~chosen, is_split && side, 1 + is_split);
}

template <class Group> __device__ void sync(const Group &group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group &group) { group.sync(); }
template <class Group> __device__ auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __device__ auto group_size(const Group &group) { return group.size(); }

#define PW_OPERATION(name, result)                                                \
  template <class Value> struct name {                                            \
    __device__ Value operator()(Value left, Value right) const { return result; } \
  };
PW_OPERATION(plus, left + right)
PW_OPERATION(less, right < left ? right : left)
PW_OPERATION(greater, left < right ? right : left)
PW_OPERATION(bit_and, left & right)
PW_OPERATION(bit_or, left | right)
PW_OPERATION(bit_xor, left ^ right)
#undef PW_OPERATION

template <class Group, class Value, class Combine = plus<Value>>
__device__ auto inclusive_scan(const Group &group, Value value, Combine combine = Combine()) {
  decltype(combine(value, value)) total = value;
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const auto below = group.shfl_up(total, step);
    if (group.thread_rank() >= step) total = combine(total, below);
  }
  return total;
}
template <class Group, class Value, class Combine = plus<Value>>
__device__ auto exclusive_scan(const Group &group, Value value, Combine combine = Combine()) {
  auto below = group.shfl_up(groups::inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? decltype(below)() : below;
}
// The return types keep these from hiding a `reduce` of the program's own.
template <class Value, class Combine>
__device__ auto reduce(const coalesced_group &group, Value value, Combine combine) -> decltype(combine(value, value)) {
  return group.shfl(groups::inclusive_scan(group, value, combine), group.size() - 1);
}
template <unsigned Size, class Value, class Combine>
__device__ auto reduce(const thread_block_tile<Size> &tile, Value value, Combine combine) -> decltype(combine(value, value)) {
  decltype(combine(value, value)) total = value;
  for (int bit = Size / 2; bit > 0; bit /= 2) total = combine(total, tile.shfl_xor(total, bit));
  return total;
}

template <class Group, class Work, class... Arguments>
__device__ void invoke_one(const Group &group, Work &&work, Arguments &&...arguments) {
  if (group.thread_rank() == 0) work(static_cast<Arguments &&>(arguments)...);
}

// The copy is done at once, so waiting only makes it visible to the group.
template <class Group, class Item>
__device__ void memcpy_async(const Group &group, Item *to, const Item *from, size_t bytes) {
  for (size_t at = group.thread_rank(); at < bytes / sizeof(Item); at += group.size()) to[at] = from[at];
  for (size_t at = bytes - bytes % sizeof(Item) + group.thread_rank(); at < bytes; at += group.size())
    ((char *)to)[at] = ((const char *)from)[at];
}
template <class Group, class Item>
__device__ void memcpy_async(const Group &group, Item *to, size_t room, const Item *from, size_t count) {
  groups::memcpy_async(group, to, from, (room < count ? room : count) * sizeof(Item));
}
template <class Group> __device__ void wait(const Group &group) { group.sync(); }
template <unsigned, class Group> __device__ void wait_prior(const Group &group) { group.sync(); }

}  // namespace groups
}  // namespace pw
