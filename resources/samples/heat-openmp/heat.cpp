// Heat flow in a square plate with a hot spot, by explicit steps on the CPU's threads.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

constexpr double diffusion = 0.2;

double hot_spot(double x, double y) {
  return 100.0 * std::exp(-40.0 * ((x - 0.4) * (x - 0.4) + (y - 0.5) * (y - 0.5)));
}

void step(const std::vector<double> &now, std::vector<double> &next, int width) {
#pragma omp parallel for
  for (int row = 1; row < width - 1; row++) {
    for (int column = 1; column < width - 1; column++) {
      const int cell = row * width + column;
      const double around = now[cell - 1] + now[cell + 1] + now[cell - width] + now[cell + width];
      next[cell] = now[cell] + diffusion * (around - 4.0 * now[cell]);
    }
  }
}

double mean(const std::vector<double> &grid) {
  double total = 0.0;
#pragma omp parallel for reduction(+ : total)
  for (size_t cell = 0; cell < grid.size(); cell++) total += grid[cell];
  return total / grid.size();
}

int main(int argc, char **argv) {
  const int width = argc > 1 ? std::atoi(argv[1]) : 128;
  const int steps = argc > 2 ? std::atoi(argv[2]) : 200;
  if (width < 8 || width > 30000 || steps < 4) {
    std::fprintf(stderr, "usage: heat [WIDTH from 8 to 30000] [STEPS from 4]\n");
    return 2;
  }
  std::vector<double> now(width * width), next(width * width);

#pragma omp parallel for collapse(2)
  for (int row = 1; row < width - 1; row++) {
    for (int column = 1; column < width - 1; column++) {
      now[row * width + column] = hot_spot(double(column) / width, double(row) / width);
    }
  }

  for (int done = 1; done <= steps; done++) {
    step(now, next, width);
    std::swap(now, next);
    if (done % (steps / 4) == 0) {
      std::printf("step %d: centre %.6f\n", done, now[width / 2 * width + width / 2]);
    }
  }

#pragma omp parallel for ordered
  for (int quarter = 1; quarter < 4; quarter++) {
    const double value = now[width / 2 * width + quarter * width / 4];
#pragma omp ordered
    std::printf("at %d/4 of the width: %.6f\n", quarter, value);
  }
  std::printf("mean %.6f\n", mean(now));
}
