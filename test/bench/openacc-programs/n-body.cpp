#include "timing.h"
struct Body { float x, y, z, mass; };
static const int count = 1 << 20;
static Body bodies[count];
static float pull[count];

static double step() {
#pragma acc parallel loop present(bodies, pull)
  for (int i = 0; i < count; i++) {
    const Body own = bodies[i];
    float total = 0;
#pragma acc loop seq
    for (int j = 0; j < count; j += 64) {
      const float x = bodies[j].x - own.x, y = bodies[j].y - own.y, z = bodies[j].z - own.z;
      const float square = x * x + y * y + z * z + 1;
      total += bodies[j].mass * x / (square * square);
    }
    pull[i] = total;
  }
#pragma acc update self(pull[5:1])
  return pull[5];
}

int main() {
  for (int i = 0; i < count; i++) bodies[i] = {float(i % 61), float(i % 67), float(i % 71), 1};
#pragma acc data copyin(bodies) create(pull)
  time_steps(step);
}
