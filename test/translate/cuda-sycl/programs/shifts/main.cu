// Intel's CPU runtime miscompiles these. They are apart from the traps, whose flat work-groups hide the fault.
#include <cstdio>

#define SHIFTED(value, by) ((value) << (by))
struct Lane {
  int index;
  __device__ unsigned bit() const { return 1u << index; }
};

// The faulty pass leaves a kernel alone unless it expects a gain, so each form has its own.
template <int Form> __global__ void bitOfEachThread(unsigned *bits, int one) {
  const int t = threadIdx.x + one / 2;
  if (Form == 0) bits[t] = 1 << (threadIdx.x + one / 2);
  if (Form == 1) bits[t] = SHIFTED(1u, t);
  if (Form == 2) bits[t] = Lane{t}.bit();
  if (Form == 3) bits[t] = 0x0f1234f5u * one >> t & 1 ? 5 : 7;
}

template <int Form> static int wrongShifts() {
  unsigned *bits, wrong = 0;
  cudaMallocManaged(&bits, 32 * sizeof *bits);
  bitOfEachThread<Form><<<1, 32>>>(bits, 1);
  cudaDeviceSynchronize();
  for (int t = 0; t < 32; t++) wrong += bits[t] != (Form < 3 ? 1u << t : 0x0f1234f5u >> t & 1 ? 5 : 7);
  cudaFree(bits);
  return wrong;
}

int main() { printf("wrong shifts: %d %d %d %d\n", wrongShifts<0>(), wrongShifts<1>(), wrongShifts<2>(), wrongShifts<3>()); }
