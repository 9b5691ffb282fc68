// Handles on the work-group and on parts of it: fixed tiles, and the lanes that are active at some point.
#pragma once
#include "local_memory.hpp"
#include "sub_group.hpp"

namespace pw::groups {

template <class T> using plus = sycl::plus<T>;
template <class T> using bit_and = sycl::bit_and<T>;
template <class T> using bit_or = sycl::bit_or<T>;
template <class T> using bit_xor = sycl::bit_xor<T>;
template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };

// Any group, with its kind known only at run time.
class thread_group {
 public:
  thread_group(unsigned size, unsigned rank, unsigned lanes) : size_(size), rank_(rank), lanes_(lanes) {}
  unsigned size() const { return size_; }
  unsigned num_threads() const { return size_; }
  unsigned thread_rank() const { return rank_; }
  void sync() const { lanes_ ? sub_group_barrier(lanes_) : sycl::group_barrier(this_item().get_group()); }

 protected:
  // lanes_ is 0 for a group that spans sub-groups.
  unsigned size_, rank_, lanes_;
};

struct thread_block {
  static unsigned size() { return dim_threads().x * dim_threads().y * dim_threads().z; }
  static unsigned num_threads() { return size(); }
  static unsigned thread_rank() { return this_item().get_local_linear_id(); }
  static dims group_index() { return this_item().group_ids(); }
  static dims thread_index() { return this_item().local_ids(); }
  static dims dim_threads() { return this_item().local_ranges(); }
  static dims group_dim() { return dim_threads(); }
  static void sync() { sycl::group_barrier(this_item().get_group()); }
  operator thread_group() const { return {size(), thread_rank(), 0}; }
};

template <unsigned MaxGroupSize = 1024> struct block_tile_memory { char unused; };

inline thread_block this_thread_block() { return {}; }
template <unsigned Size> thread_block this_thread_block(block_tile_memory<Size> &) { return {}; }

// Indices only: SYCL has no barrier across work-groups.
struct grid_group {
  using count = unsigned long long;
  static dims group_dim() { return this_item().group_ranges(); }
  static dims dim_blocks() { return group_dim(); }
  static dims block_index() { return this_item().group_ids(); }
  static count num_blocks() { return count(group_dim().x) * group_dim().y * group_dim().z; }
  static count block_rank() { return (count(block_index().z) * group_dim().y + block_index().y) * group_dim().x + block_index().x; }
  static count size() { return num_blocks() * thread_block::size(); }
  static count num_threads() { return size(); }
  static count thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
  static void sync() = delete;
};

inline grid_group this_grid() { return {}; }

template <unsigned Size, class Parent = void> class thread_block_tile {
 public:
  explicit thread_block_tile(unsigned parent_rank, unsigned parent_size) : parent_rank_(parent_rank), parent_size_(parent_size) {}
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &other)
      : thread_block_tile(other.meta_group_rank() * Size, other.meta_group_size() * Size) {}

  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  unsigned meta_group_rank() const { return parent_rank_ / Size; }
  unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }
  // A tile of several sub-groups waits for the whole work-group.
  static void sync() { Size > sub_group_size ? thread_block::sync() : sub_group_barrier(lanes()); }

  template <class T> static T shfl(T value, int rank) { return select_from_lanes(narrow(), value, rank, Size); }
  template <class T> static T shfl_up(T value, unsigned delta) { return shift_right_lanes(narrow(), value, delta, Size); }
  template <class T> static T shfl_down(T value, unsigned delta) { return shift_left_lanes(narrow(), value, delta, Size); }
  template <class T> static T shfl_xor(T value, unsigned bits) { return permute_by_xor_lanes(narrow(), value, bits, Size); }
  static int any(int condition) { return any_of_lanes(narrow(), condition); }
  static int all(int condition) { return all_of_lanes(narrow(), condition); }
  static unsigned ballot(int condition) { return ballot_of_lanes(narrow(), condition) >> first_lane(); }
  template <class T> static unsigned match_any(T value) { return match_any_of_lanes(narrow(), value) >> first_lane(); }
  template <class T> static unsigned match_all(T value, int &same) { return match_all_of_lanes(narrow(), value, &same) >> first_lane(); }

  static unsigned lanes() { return Size >= sub_group_size ? all_lanes : ((1u << Size % 32) - 1) << first_lane(); }
  operator thread_group() const { return {Size, thread_rank(), Size > sub_group_size ? 0 : lanes()}; }

 private:
  static unsigned first_lane() { return Size >= sub_group_size ? 0 : lane_id() & ~(Size - 1); }
  static unsigned narrow() {
    static_assert(Size <= sub_group_size, "A tile wider than a sub-group can only sync and reduce.");
    return lanes();
  }
  unsigned parent_rank_, parent_size_;
};

template <unsigned Size, class Parent> thread_block_tile<Size> tiled_partition(const Parent &parent) {
  return thread_block_tile<Size>(parent.thread_rank(), parent.size());
}

template <class Parent> thread_group tiled_partition(const Parent &parent, unsigned size) {
  const unsigned lanes = size >= sub_group_size ? all_lanes : ((1u << size) - 1) << (lane_id() & ~(size - 1));
  return {size, parent.thread_rank() % size, lanes};
}

inline thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block{}); }

// Some lanes of a sub-group, ranked in order.
class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(unsigned lanes) : thread_group(sycl::popcount(lanes), sycl::popcount(lanes & ((1u << lane_id()) - 1)), lanes) {}
  unsigned lanes() const { return lanes_; }
  void sync() const { sub_group_barrier(lanes_); }
  template <class T> T shfl(T value, unsigned rank) const { return select_from_lanes(lanes_, value, lane_of(rank % size_)); }
  template <class T> T shfl_up(T value, unsigned delta) const { return shfl(value, rank_ >= delta ? rank_ - delta : rank_); }
  template <class T> T shfl_down(T value, unsigned delta) const { return shfl(value, rank_ + delta < size_ ? rank_ + delta : rank_); }
  int any(int condition) const { return any_of_lanes(lanes_, condition); }
  int all(int condition) const { return all_of_lanes(lanes_, condition); }
  unsigned ballot(int condition) const { return detail::reduce_lanes(lanes_, unsigned(!!condition) << rank_, bit_or<unsigned>()); }

 private:
  unsigned lane_of(unsigned rank) const {
    unsigned rest = lanes_;
    while (rank--) rest &= rest - 1;
    return sycl::ctz(rest);
  }
};

inline coalesced_group coalesced_threads() { return coalesced_group(active_lanes()); }
template <class Group, class Label> coalesced_group labeled_partition(const Group &group, Label label) {
  return coalesced_group(match_any_of_lanes(group.lanes(), label));
}
template <class Group> coalesced_group binary_partition(const Group &group, bool side) { return labeled_partition(group, int(side)); }

template <class Group> void sync(const Group &group) { group.sync(); }
template <class Group> void synchronize(const Group &group) { group.sync(); }
template <class Group> unsigned thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> unsigned group_size(const Group &group) { return group.size(); }

// Keeps these from hiding a `reduce` of the program's own.
template <class T, class Combine> using combined = std::enable_if_t<std::is_invocable_v<Combine &, T &, T &>, T>;

template <class T, class Combine> combined<T, Combine> reduce(const coalesced_group &group, T value, Combine combine) {
  return detail::reduce_lanes(group.lanes(), value, combine);
}

template <unsigned Size, class Parent, class T, class Combine>
combined<T, Combine> reduce(const thread_block_tile<Size, Parent> &tile, T value, Combine combine) {
  constexpr unsigned width = Size < sub_group_size ? Size : sub_group_size;
#pragma unroll
  for (unsigned bit = width / 2; bit > 0; bit /= 2) value = combine(value, permute_by_xor_lanes(tile.lanes(), value, bit, width));
  if constexpr (Size > sub_group_size) {
    auto &partial = local_memory<T[1024 / sub_group_size]>([] {});
    const unsigned rank = thread_block::thread_rank(), first = rank / Size * (Size / width);
    if (lane_id() == 0) partial[rank / width] = value;
    thread_block::sync();
    value = partial[first];
    for (unsigned next = 1; next < Size / width; next++) value = combine(value, partial[first + next]);
    thread_block::sync();
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>> T inclusive_scan(const Group &group, T value, Combine combine = {}) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    const T below = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta) value = combine(below, value);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>> T exclusive_scan(const Group &group, T value, Combine combine = {}) {
  const T below = group.shfl_up(groups::inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : below;
}

// The copy is done on return, so waiting for it is only a barrier.
template <class Group, class T> void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
  for (size_t at = group.thread_rank(); at < bytes / sizeof(T); at += group.size()) to[at] = from[at];
}
template <class Group> void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> void wait_prior(const Group &group) { group.sync(); }

}  // namespace pw::groups
