#include "timing.h"
static const int n = 4096;
static float *a, *b, *c;

static double step(void) {
#pragma acc parallel loop gang worker vector collapse(2) present(a[0:n * n], b[0:n * n], c[0:n * n])
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      float sum = 0;
#pragma acc loop seq
      for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
      c[row * n + column] = sum;
    }
#pragma acc update self(c[77:1])
  return c[77];
}

int main(void) {
  a = malloc(n * n * sizeof *a), b = malloc(n * n * sizeof *b), c = malloc(n * n * sizeof *c);
  for (int i = 0; i < n * n; i++) a[i] = i % 5, b[i] = i % 3;
#pragma acc data copyin(a[0:n * n], b[0:n * n]) create(c[0:n * n])
  time_steps(step);
}
