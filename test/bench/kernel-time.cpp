// Sums the time of each kernel that a program runs on an NVIDIA GPU, whether it is CUDA or SYCL:
//
//   g++ -shared -fPIC kernel-time.cpp -lcupti -o kernel-time.so
//   CUDA_INJECTION64_PATH=$PWD/kernel-time.so KERNEL_TIMES=times.txt ./program
//
// Each line of the file is a kernel's nanoseconds, launches, registers and name.
#include <cupti.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

namespace {

struct Total {
  unsigned long long nanoseconds, launches;
  unsigned registers;
};

auto &totals = *new std::map<std::string, Total>;

void lendBuffer(uint8_t **buffer, size_t *size, size_t *mostRecords) {
  *buffer = static_cast<uint8_t *>(std::malloc(*size = 1 << 23));
  *mostRecords = 0;
}

void addRecords(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t filled) {
  for (CUpti_Activity *record = nullptr; cuptiActivityGetNextRecord(buffer, filled, &record) == CUPTI_SUCCESS;) {
    const auto *kernel = reinterpret_cast<CUpti_ActivityKernel9 *>(record);
    if (kernel->end <= kernel->start) continue;
    Total &total = totals[kernel->name];
    total = {total.nanoseconds + (kernel->end - kernel->start), total.launches + 1, kernel->registersPerThread};
  }
  std::free(buffer);
}

void writeTotals() {
  cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  FILE *file = std::fopen(std::getenv("KERNEL_TIMES"), "w");
  for (const auto &[name, total] : totals)
    std::fprintf(file, "%llu %llu %u %s\n", total.nanoseconds, total.launches, total.registers, name.c_str());
  std::fclose(file);
}

}  // namespace

extern "C" int InitializeInjection() {
  cuptiActivityRegisterCallbacks(lendBuffer, addRecords);
  cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
  return std::atexit(writeTotals) == 0;
}
