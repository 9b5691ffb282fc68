// Each thread records values under a label; the program prints one checksum for each label.
#pragma once
#include <cstdio>
#include <cstring>
#include <vector>

struct Entry { char label[48]; unsigned long long sum; };
constexpr int kMostEntries = 400;

__host__ __device__ inline unsigned mixed(unsigned x) {
  x = (x + 0x9e3779b9u) * 0x85ebca6bu;
  x = (x ^ x >> 13) * 0xc2b2ae35u;
  return x ^ x >> 16;
}

template <class Value> __device__ void record(Entry *entry, const char *label, unsigned thread, Value value) {
  unsigned long long bits = 0;
  if (value == value) memcpy(&bits, &value, sizeof value);  // NaNs differ in their bits.
  atomicAdd(&entry->sum, (bits ^ bits >> 29) * (2ull * mixed(thread) + 1) + thread);
  for (int at = 0; at < 47 && label[at]; at++) entry->label[at] = label[at];
}
#define RECORD(label, ...) record(entries + __COUNTER__, label, thread, __VA_ARGS__)

inline Entry *newEntries() {
  Entry *entries;
  cudaMalloc(&entries, kMostEntries * sizeof(Entry));
  cudaMemset(entries, 0, kMostEntries * sizeof(Entry));
  return entries;
}

inline void print(Entry *entries) {
  std::vector<Entry> host(kMostEntries);
  cudaMemcpy(host.data(), entries, kMostEntries * sizeof(Entry), cudaMemcpyDeviceToHost);
  for (const Entry &entry : host)
    if (entry.label[0]) printf("%s %016llx\n", entry.label, entry.sum);
}
