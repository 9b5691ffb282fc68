/* Swapped pointers, host statements inside the time loop, a histogram, and members of a structure. */
#include <stdio.h>
#include <stdlib.h>
#include "solver.h"

int cells;
struct Cloud { int count; float scale; float *x; };

static void stretch(struct Cloud *cloud) {
#pragma omp parallel for
  for (int i = 0; i < cloud->count; i++) cloud->x[i] *= cloud->scale;
}

int main(void) {
  cells = 300;
  int n = cells, bins[4] = {0}, found = 0, last = -1;
  double *u = calloc(n, sizeof(double)), *v = calloc(n, sizeof(double)), *spare;
  make_weights();
  for (int step = 0; step < 20; step++) {
    if (step % 5 == 0) u[n / 2 + step] += 10;
    relax(u, v, n);
    spare = u;
    u = v;
    v = spare;
    if (step % 7 == 0)
      printf("%d %.9f\n", step, total(u, n));
    if (step == 12) printf("%.9f\n", v[n / 2 + 1]);
  }
#pragma omp parallel for lastprivate(last)
  for (int i = 0; i < n; i++) {
    int bin = (int)(u[i] * 100) % 4;
#pragma omp atomic
    bins[bin]++;
    if (u[i] > 1) found = 1;
    last = 2 * i;
  }
  printf("%d %d %d %d %d %d\n", bins[0], bins[1], bins[2], bins[3], found, last);

  struct Cloud cloud = {50, 1.5f, malloc(50 * sizeof(float))};
  for (int i = 0; i < 50; i++) cloud.x[i] = i;
  stretch(&cloud);
  printf("%.2f\n", cloud.x[49]);
  return 0;
}
