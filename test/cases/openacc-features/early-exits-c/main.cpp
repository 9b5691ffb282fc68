// What NVIDIA's compilers take beyond the standard: jumps out of data regions, lengths without a colon and more.
#include <cstdio>
#include <cstdlib>

struct Grid {
  int size;
  int *cells;
};

static int scale(int *a, int *b, int n, int stop) {
#pragma acc data copy(a[n])
  {
#pragma acc loop seq
    for (int round = 0; round < 3; round++) {
#pragma acc data copyin(b[0:n])
      {
#pragma acc parallel loop
#pragma unroll 2
        for (int i = 0; i < n; i++) {
          auto twice = [](int value) { return 2 * value; };
          a[i] = twice(a[i]) + b[i];
        }
        if (round == stop) return round;
        if (round == 0) continue;
      }
      b[0]++;
    }
  }
  return -1;
}

static int anyAbove(const Grid &grid, int limit) {
  int found = 0;
#pragma acc parallel loop copy(found) copyin(grid[:1], grid.cells[:grid.size])
  for (int i = 0; i < grid.size; i++)
    if (!found && grid.cells[i] > limit) found = 1;
  return found;
}

int main() {
  int a[4] = {1, 2, 3, 4}, b[4] = {1, 1, 1, 1}, square[4][4] = {};
  for (int stop = 0; stop < 4; stop++) {
    const int round = scale(a, b, 4, stop);
    printf("%d: %d %d\n", round, a[0], a[3]);
    a[3] = stop;
  }
  printf("above: %d %d\n", anyAbove({4, a}, 3), anyAbove({4, a}, 1 << 30));
#pragma acc data copyin(square)
  {
#pragma acc parallel loop
    for (int i = 0; i < 4; i++) square[i][1] = square[i][2] = i + 1;
#pragma acc update self(square[1:2][1:2])
  }
  printf("middle: %d %d\n", square[1][1], square[2][2]);
}
