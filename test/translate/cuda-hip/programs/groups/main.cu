// Cooperative groups: tiles, partitions by label, scans and copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../checksums.h"

namespace cg = cooperative_groups;

struct Pair { int first; double second; };

__device__ int total(cg::thread_group group, int *scratch, int value) {
  for (unsigned step = group.size() / 2; step > 0; step /= 2) {
    scratch[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < step) value += scratch[group.thread_rank() + step];
    cg::sync(group);
  }
  return value;
}

__global__ void groups(Entry *entries, const int *zeros) {
  const cg::thread_block block = cg::this_thread_block();
  const unsigned thread = cg::this_grid().thread_rank();
  const int value = mixed(thread) % 1000;
  const auto warp = cg::tiled_partition<32>(block);
  const cg::thread_block_tile<8> eight = cg::tiled_partition<8>(warp);
  RECORD("ranks", unsigned(warp.meta_group_rank() * 1000 + eight.meta_group_rank() * 10 + eight.thread_rank()));
  RECORD("sizes", unsigned(warp.meta_group_size() * 10 + eight.meta_group_size()));
  RECORD("reduce", cg::reduce(warp, value, cg::greater<int>()));
  RECORD("reduce floats", cg::reduce(eight, value * 0.25f, cg::plus<float>()));
  RECORD("inclusive scan", cg::inclusive_scan(warp, value));
  RECORD("exclusive scan", cg::exclusive_scan(eight, value, cg::plus<int>()));
  RECORD("structure", eight.shfl_xor(Pair{value, value / 3.0}, 5).second);
  RECORD("ballot", eight.ballot(value & 1));
  RECORD("votes", (eight.any(value < 100) != 0) * 2 + (eight.all(value > 100) != 0));
  RECORD("match", eight.match_any(value % 3));

  const cg::coalesced_group side = cg::binary_partition(warp, value % 3 == 0);
  RECORD("side", unsigned(side.size() * 100 + side.thread_rank()));
  RECORD("side shuffle", side.shfl(value, 1));
  RECORD("side down", side.shfl_down(value, 2));
  RECORD("side up", side.shfl_up(value, 1));
  RECORD("side ballot", side.ballot(value & 1));
  RECORD("side reduce", cg::reduce(side, value, cg::plus<int>()));
  const cg::coalesced_group alike = cg::labeled_partition(warp, value % 5);
  RECORD("label scan", cg::inclusive_scan(alike, value));
  if (value % 2) {
    const cg::coalesced_group active = cg::coalesced_threads();
    RECORD("coalesced", unsigned(active.size() * 100 + active.thread_rank()));
  }

  __shared__ int scratch[128];
  scratch[block.thread_rank()] = 1;
  block.sync();
  cg::memcpy_async(block, scratch, zeros, 100 * sizeof(int));
  cg::wait(block);
  RECORD("copy", scratch[127 - block.thread_rank()]);
  block.sync();
  RECORD("block total", total(block, scratch, value));
  RECORD("tile total", total(cg::tiled_partition(block, 16), scratch + block.thread_rank() / 16 * 16, value));
}

int main() {
  Entry *entries = newEntries();
  groups<<<2, dim3(8, 4, 4)>>>(entries, (const int *)newEntries());
  print(entries);
}
