/* So little work in each kernel that the time is that of starting one. */
#include "timing.h"
enum { COUNT = 1 << 16 };
static float x[COUNT];

static double step(void) {
#pragma acc parallel loop present(x)
  for (int i = 0; i < COUNT; i++) x[i] = 0.5f * x[i] + 1;
#pragma acc update self(x[3:1])
  return x[3];
}

int main(void) {
#pragma acc data copyin(x)
  time_steps(step);
}
