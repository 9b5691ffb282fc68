// Finds the steady temperature of a plate whose top edge is held at 100 degrees and whose other edges are at 0.
#include <cstdio>
#include <cstdlib>

#include "jacobi.h"

int main() {
  const int size = 49, sweepsPerRound = 500, mostRounds = 20;
  const float tolerance = 1e-4f;

  Plate plate{size, std::vector<float>(size * size, 0.0f)};
  for (int column = 0; column < size; column++) plate.at(0, column) = 100.0f;

  for (int round = 1; round <= mostRounds; round++) {
    const float change = relax(plate, sweepsPerRound);
    const float centre = plate.at(size / 2, size / 2);
    std::printf("sweep %4d: largest change %.6f, centre %.4f\n", round * sweepsPerRound, change, centre);
    if (change < tolerance) {
      // By symmetry, the exact answer at the centre is 25.
      std::printf("converged\n");
      return EXIT_SUCCESS;
    }
  }
  std::printf("did not converge\n");
  return EXIT_FAILURE;
}
