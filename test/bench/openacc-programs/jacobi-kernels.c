#include "timing.h"
#define N 2048
static double grid[N][N], next[N][N];

static double step(void) {
  double change = 0;
#pragma acc kernels present(grid, next)
  {
    for (int j = 1; j < N - 1; j++)
      for (int i = 1; i < N - 1; i++) {
        next[j][i] = 0.25 * (grid[j][i + 1] + grid[j][i - 1] + grid[j - 1][i] + grid[j + 1][i]);
        change = fmax(change, fabs(next[j][i] - grid[j][i]));
      }
    for (int j = 1; j < N - 1; j++)
      for (int i = 1; i < N - 1; i++) grid[j][i] = next[j][i];
  }
  return change;
}

int main(void) {
  for (int j = 0; j < N; j++) grid[j][0] = 1 + j % 7;
#pragma acc data copy(grid) create(next)
  time_steps(step);
}
