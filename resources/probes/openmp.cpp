#include <cstdio>
#include <omp.h>

int main() {
  int value = 6;
#pragma omp target map(tofrom : value)
  value *= omp_is_initial_device() ? 0 : 7;
  std::printf("%d\n", value);
}
