/* Each program prints a checksum of its first step, then the mean time of as many more as fit in a quarter of a second. */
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
  printf("checksum %.6e\n", step());
  fflush(stdout);
  const double start = seconds();
  int steps = 0;
  do step(), steps++;
  while (seconds() - start < 0.25);
  printf("step time %.4f ms\n", 1e3 * (seconds() - start) / steps);
}
