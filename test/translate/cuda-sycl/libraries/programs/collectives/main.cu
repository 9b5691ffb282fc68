// CUB's block and warp primitives, with operators that SYCL has built in and ones that it has not.
#include <cstdio>
#include <cub/cub.cuh>
#include <vector>

constexpr int kThreads = 96, kItems = 3, kRows = 48;

struct Affine { unsigned scale, shift; };
struct Compose {  // Associative, but not commutative.
  __device__ Affine operator()(Affine a, Affine b) { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }
};
struct Larger { __device__ int operator()(int a, int b) const { return a > b ? a : b; } };
struct Minus { __device__ int operator()(int a, int b) { return a - b; } };
struct Differs { __device__ bool operator()(int a, int b) { return a / 300 != b / 300; } };
struct Running {
  int total;
  __device__ int operator()(int sum) { const int before = total; total += sum; return before; }
};

__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ void put(unsigned *sums, int row, unsigned value) { atomicAdd(&sums[row], value * (2 * rank() + 1)); }
__device__ void put(unsigned *sums, int row, const int (&values)[kItems]) { put(sums, row, values[0] + 7 * values[1] + 31 * values[2]); }

__global__ void reductions(const int *input, unsigned *sums) {
  using Sum = cub::BlockReduce<int, 24, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 4>;
  using Chain = cub::BlockReduce<Affine, 24, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 4>;
  __shared__ union { Sum::TempStorage sum; Chain::TempStorage chain; } storage;
  const int value = input[rank()];
  int items[kItems];
  cub::LoadDirectBlocked(rank(), input, items);
  int results[5];
  results[0] = Sum(storage.sum).Sum(value); __syncthreads();
  results[1] = Sum(storage.sum).Sum(value, 41); __syncthreads();
  results[2] = Sum(storage.sum).Sum(items); __syncthreads();
  results[3] = Sum(storage.sum).Reduce(value, Larger(), 70); __syncthreads();
  results[4] = Chain(storage.chain).Reduce(Affine{value | 1u, 5}, Compose()).shift;
  if (rank() == 0) for (int row = 0; row < 5; row++) put(sums, row, results[row]);
}

__global__ void scans(const int *input, unsigned *sums) {
  typedef cub::BlockScan<int, kThreads> Scan;
  __shared__ typename Scan::TempStorage storage;
  int value = input[rank()], result, total, items[kItems];
  Scan(storage).InclusiveSum(value, result); put(sums, 5, result); __syncthreads();
  Scan(storage).ExclusiveSum(value, result, total); put(sums, 6, result); put(sums, 7, total); __syncthreads();
  Scan(storage).ExclusiveScan(value, result, 500, Larger(), total); put(sums, 8, result + total); __syncthreads();
  Running running{11};
  for (int round = 0; round < 2; round++) {
    cub::LoadDirectStriped<kThreads>(rank(), input, items);
    Scan(storage).ExclusiveSum(items, items, running); put(sums, 9, items); __syncthreads();
  }
  cub::LoadDirectBlocked(rank(), input, items, 200, -1);
  Scan(storage).InclusiveScan(items, items, Larger()); put(sums, 10, items);
  Affine chain{value | 1u, 3};
  cub::BlockScan<Affine, kThreads>().InclusiveScan(chain, chain, Compose()); put(sums, 11, chain.shift);
}

using namespace cub;

__global__ void movements(const int *input, int *output, unsigned *sums) {
  using Load = BlockLoad<int, kThreads, kItems, BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = BlockStore<int, kThreads, kItems, BLOCK_STORE_STRIPED>;
  using Exchange = BlockExchange<int, kThreads, kItems>;
  using Difference = BlockAdjacentDifference<int, kThreads>;
  using Edges = BlockDiscontinuity<int, kThreads>;
  using Sort = BlockRadixSort<int, kThreads, kItems, int>;
  __shared__ union {
    Load::TempStorage load; Store::TempStorage store; Exchange::TempStorage exchange;
    Difference::TempStorage difference; Edges::TempStorage edges; Sort::TempStorage sort;
  } storage;
  int items[kItems], other[kItems];
  Load(storage.load).Load(input, items, 250, 9); put(sums, 12, items); __syncthreads();
  Exchange(storage.exchange).BlockedToStriped(items, other); put(sums, 13, other); __syncthreads();
  Exchange(storage.exchange).StripedToBlocked(items, other); put(sums, 14, other); __syncthreads();
  Exchange(storage.exchange).BlockedToWarpStriped(items, other); put(sums, 15, other); __syncthreads();
  Exchange(storage.exchange).WarpStripedToBlocked(items, other); put(sums, 16, other); __syncthreads();
  Difference(storage.difference).SubtractLeft(items, other, Minus()); put(sums, 17, other); __syncthreads();
  Difference(storage.difference).SubtractRight(items, other, Minus()); put(sums, 18, other); __syncthreads();
  Edges(storage.edges).FlagHeads(other, items, Differs()); put(sums, 19, other); __syncthreads();
  Edges(storage.edges).FlagTails(other, items, Differs()); put(sums, 20, other); __syncthreads();
  for (int at = 0; at < kItems; at++) other[at] = rank() * kItems + at, items[at] = items[at] % 50 - 25;
  Sort(storage.sort).Sort(items, other); put(sums, 21, items); put(sums, 22, other); __syncthreads();
  Sort(storage.sort).SortDescendingBlockedToStriped(items, other, 1, 4); put(sums, 23, other); __syncthreads();
  Store(storage.store).Store(output, items, 280); __syncthreads();
  put(sums, 24, output[rank() * 3 + 2]);
}

template <int Width> __global__ void warps(const int *input, unsigned *sums) {
  __shared__ typename WarpReduce<int, Width>::TempStorage reduce[kThreads / Width];
  __shared__ typename WarpScan<int, Width>::TempStorage scan[kThreads / Width];
  const int value = input[rank()], warp = rank() / Width;
  const int sum = WarpReduce<int, Width>(reduce[warp]).Sum(value);
  const int part = WarpReduce<int, Width>(reduce[warp]).Sum(value, 5);
  const int most = WarpReduce<int, Width>(reduce[warp]).Reduce(value, Larger());
  if (rank() % Width == 0) put(sums, 0, sum), put(sums, 1, part), put(sums, 2, most);
  int result, total;
  WarpScan<int, Width>(scan[warp]).InclusiveSum(value, result); put(sums, 3, result);
  WarpScan<int, Width>(scan[warp]).ExclusiveSum(value, result, total); put(sums, 4, result + 3 * total);
  WarpScan<int, Width>(scan[warp]).ExclusiveScan(value, result, 400, Larger()); put(sums, 5, result);
  put(sums, 6, WarpScan<int, Width>(scan[warp]).Broadcast(value, 3));
}

int main() {
  std::vector<int> values(kThreads * kItems);
  for (size_t at = 0; at < values.size(); at++) values[at] = (at * 7919 + 13) % 1009;
  int *input, *output;
  unsigned *sums, host[kRows];
  cudaMalloc(&input, values.size() * sizeof(int));
  cudaMalloc(&output, values.size() * sizeof(int));
  cudaMalloc(&sums, sizeof host);
  cudaMemcpy(input, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(output, 0, values.size() * sizeof(int));
  cudaMemset(sums, 0, sizeof host);
  reductions<<<1, dim3(24, 4)>>>(input, sums);
  scans<<<1, kThreads>>>(input, sums);
  movements<<<1, kThreads>>>(input, output, sums);
  warps<32><<<1, kThreads>>>(input, sums + 25);
  warps<8><<<1, kThreads>>>(input, sums + 32);
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  for (int row = 0; row < 39; row++) printf("%d: %u\n", row, host[row]);
}
