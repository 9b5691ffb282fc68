#pragma once

#include <vector>

// A square plate of size x size points. Its edge points keep their temperatures.
struct Plate {
  int size;
  std::vector<float> temperature;

  float &at(int row, int column) { return temperature[row * size + column]; }
};

// Runs Jacobi sweeps on the device, and gives the largest change that the last of them made.
float relax(Plate &plate, int sweeps);
