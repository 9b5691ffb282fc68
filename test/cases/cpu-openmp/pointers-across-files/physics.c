#include <stdlib.h>
#include "solver.h"

double *weights;
static const double side = 0.25;

double blend(double left, double middle, double right) { return side * (left + right) + (1 - 2 * side) * middle; }

void make_weights(void) {
  weights = malloc(cells * sizeof(double));
  for (int i = 0; i < cells; i++) weights[i] = 1 + (i % 3) * 0.001;
}
