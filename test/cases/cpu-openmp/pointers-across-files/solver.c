#include "solver.h"

void relax(const double *from, double *to, int n) {
  int i;
  double mixed;
#pragma omp parallel private(mixed)
  {
#pragma omp for schedule(static)
    for (i = 1; i < n - 1; i++) {
      mixed = blend(from[i - 1], from[i], from[i + 1]);
      to[i] = mixed;
    }
#pragma omp for
    for (i = 1; i < n - 1; i++) to[i] *= weights[i];
  }
}

double total(const double *values, int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += values[i];
  return sum;
}
