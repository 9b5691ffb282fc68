#include "timing.h"
enum { ROWS = 1 << 20, PER_ROW = 64 };
static int *starts, *columns;
static double *values, *x, *y;

static double step(void) {
  double norm = 0;
#pragma acc parallel loop gang worker present(starts[0:ROWS + 1], columns[0:ROWS * PER_ROW], values[0:ROWS * PER_ROW], x[0:ROWS], y[0:ROWS])
  for (int row = 0; row < ROWS; row++) {
    double sum = 0;
#pragma acc loop vector reduction(+:sum)
    for (int at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * x[columns[at]];
    y[row] = sum;
  }
#pragma acc parallel loop reduction(+:norm) present(y[0:ROWS])
  for (int row = 0; row < ROWS; row++) norm += y[row] * y[row];
  return norm;
}

int main(void) {
  starts = malloc((ROWS + 1) * sizeof *starts), columns = malloc(ROWS * PER_ROW * sizeof *columns);
  values = malloc(ROWS * PER_ROW * sizeof *values), x = malloc(ROWS * sizeof *x), y = malloc(ROWS * sizeof *y);
  for (int row = 0; row <= ROWS; row++) starts[row] = row * PER_ROW;
  for (int row = 0; row < ROWS; row++) x[row] = row % 9;
  for (int at = 0; at < ROWS * PER_ROW; at++) columns[at] = (at / PER_ROW + at % PER_ROW * 3) % ROWS, values[at] = at % 4;
#pragma acc data copyin(starts[0:ROWS + 1], columns[0:ROWS * PER_ROW], values[0:ROWS * PER_ROW], x[0:ROWS]) create(y[0:ROWS])
  time_steps(step);
}
