// Thrust's containers, iterators and algorithms, and CUB's device-wide calls.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>
#include <vector>

struct Scramble { __host__ __device__ int operator()(int x) { return (x * 37 + 11) % 17; } };
struct IsOdd { __host__ __device__ bool operator()(int x) const { return x % 2; } };
struct AddInto {
  template <class Row> __device__ void operator()(Row row) { thrust::get<1>(row) += thrust::get<0>(row); }
};
struct Lookup {
  thrust::device_ptr<int> table;
  __device__ int operator()(int at) const { return table[at]; }
};

__global__ void doubled(int *values) { values[threadIdx.x] *= 2; }

template <class Values> void show(const char *label, const Values &values, size_t count = 12) {
  printf("%s:", label);
  for (size_t at = 0; at < count; at++) printf(" %d", int(values[at]));
  puts("");
}

int main() {
  thrust::device_vector<int> keys(12), values(12, 1), out(12);
  show("zeroed", out);
  thrust::sequence(values.begin(), values.end(), 5, 3);
  thrust::transform(thrust::make_counting_iterator(0), thrust::make_counting_iterator(12), keys.begin(), Scramble());
  doubled<<<1, 6>>>(thrust::raw_pointer_cast(keys.data()));
  keys[3] = 4, keys[7] += keys[0], keys.back() = 4;
  show("keys", keys);
  printf("%d %d %d\n", thrust::reduce(keys.begin(), keys.end()), thrust::reduce(keys.begin(), keys.end(), 0, thrust::maximum<int>()),
         thrust::inner_product(keys.begin(), keys.end(), values.begin(), 100));
  printf("%d %d %d\n", int(thrust::count_if(keys.begin(), keys.end(), IsOdd())), int(*thrust::max_element(keys.begin(), keys.end())),
         int(thrust::min_element(keys.begin(), keys.end()) - keys.begin()));
  printf("%g\n", thrust::transform_reduce(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(5), Lookup{keys.data()}, 0.5, thrust::plus<double>()));
  thrust::exclusive_scan(keys.begin(), keys.end(), out.begin()), show("exclusive", out);
  thrust::inclusive_scan(keys.rbegin(), keys.rend(), out.begin(), thrust::maximum<int>()), show("inclusive", out);
  show("copy_if", out, thrust::copy_if(values.begin(), values.end(), keys.begin(), out.begin(), IsOdd()) - out.begin());
  thrust::for_each(thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values.begin())),
                   thrust::make_zip_iterator(thrust::make_tuple(keys.end(), values.end())), AddInto());
  thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin()), show("sorted", keys), show("by key", values);
  thrust::device_vector<int> counts(12);
  const auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), thrust::make_constant_iterator(1), out.begin(), counts.begin());
  show("runs", counts, ends.second - counts.begin());
  thrust::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin()), show("scan by key", out);
  thrust::lower_bound(keys.begin(), keys.end(), values.begin(), values.end(), out.begin()), show("bounds", out);
  auto order = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Scramble());
  values.resize(17, -1);
  thrust::gather(order, order + 12, values.begin(), out.begin()), show("gather", out);
  printf("%d\n", thrust::reduce(thrust::make_permutation_iterator(values.begin(), order), thrust::make_permutation_iterator(values.begin(), order + 4)));
  keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end()), show("unique", keys, keys.size());
  show("partition", values, thrust::stable_partition(values.begin(), values.end(), IsOdd()) - values.begin());
  values.erase(thrust::remove(values.begin(), values.end(), -1), values.end());

  thrust::host_vector<int, std::allocator<int>> host = values;
  thrust::sort(host.begin(), host.end(), thrust::greater<int>()), show("on the host", host, host.size());
  std::vector<double> wide(3);
  thrust::copy(values.begin(), values.begin() + 3, wide.begin()), show("converted", wide, 3);
  values = host;
  values.push_back(77);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  int *raw = values.data().get(), *result = thrust::raw_pointer_cast(&out[0]);
  const int size = values.size();
  thrust::sort(thrust::cuda::par.on(stream), raw, raw + size), show("raw", values, size);
  thrust::fill_n(thrust::device, result, 12, 0);

  thrust::device_vector<char> scratch(1 << 20);
  void *temporary = thrust::raw_pointer_cast(scratch.data());
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, raw, result, size);
  printf("%d %d\n", bytes > 0, int(out[0]));
  bytes = scratch.size();
  cub::DeviceReduce::Sum(temporary, bytes, raw, result, size, stream);
  cub::DeviceReduce::Max(temporary, bytes, raw, result + 1, size), show("reduce", out, 2);
  cub::DeviceScan::ExclusiveSum(temporary, bytes, raw, result, 12), show("scan", out);
  cub::DeviceRadixSort::SortKeysDescending(temporary, bytes, raw, result, 12), show("radix", out);
  cub::DeviceRadixSort::SortKeys(temporary, bytes, raw, result, 12, 0, 2), show("two bits", out);
  cub::DeviceSelect::If(temporary, bytes, raw, result, counts.begin(), 12, IsOdd()), show("select", out, counts[0]);
}
