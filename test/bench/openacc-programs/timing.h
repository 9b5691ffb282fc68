/* Each program prints a checksum of its first step, then the mean time of as many more as fit in a quarter of a
   second. A first step of over a second is its own measure. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void time_steps(double (*step)(void)) {
  double start = seconds();
  int steps = 1;
  printf("checksum %.6e\n", step());
  if (seconds() - start < 1)
    for (start = seconds(), steps = 0; seconds() - start < 0.25; steps++) step();
  printf("step time %.4f ms\n", 1e3 * (seconds() - start) / steps);
}
