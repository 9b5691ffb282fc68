// Multiplies two matrices in tiles that each work-group keeps in local memory.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int TILE = 16;

// c (rows x columns) = a (rows x depth) * b (depth x columns)
static void multiply(sycl::queue &queue, const float *a, const float *b, float *c, int rows, int columns, int depth) {
  const auto inWholeTiles = [](int count) -> size_t { return (count + TILE - 1) / TILE * TILE; };
  const sycl::range<2> tile(TILE, TILE);
  const sycl::nd_range<2> range({inWholeTiles(rows), inWholeTiles(columns)}, tile);

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<float, 2> tileA(tile, handler), tileB(tile, handler);
    handler.parallel_for(range, [=](sycl::nd_item<2> item) {
      const int y = item.get_local_id(0), x = item.get_local_id(1);
      const int row = item.get_global_id(0), column = item.get_global_id(1);

      float sum = 0;
      for (int start = 0; start < depth; start += TILE) {
        tileA[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
        tileB[y][x] = column < columns && start + y < depth ? b[(start + y) * columns + column] : 0;
        sycl::group_barrier(item.get_group());
        for (int k = 0; k < TILE; k++) sum += tileA[y][k] * tileB[k][x];
        sycl::group_barrier(item.get_group());
      }
      if (row < rows && column < columns) c[row * columns + column] = sum;
    });
  });
}

static float *copyToDevice(sycl::queue &queue, const std::vector<float> &values) {
  float *copy = sycl::malloc_device<float>(values.size(), queue);
  queue.copy(values.data(), copy, values.size());
  return copy;
}

int main() {
  const int rows = 300, columns = 200, depth = 250;
  // Small whole numbers, so that every sum is exact in any order.
  std::vector<float> a(rows * depth), b(depth * columns), c(rows * columns);
  for (int i = 0; i < rows * depth; i++) a[i] = i % 7 - 2;
  for (int i = 0; i < depth * columns; i++) b[i] = i % 11 - 4;

  sycl::queue queue{sycl::property::queue::in_order{}};
  float *deviceA = copyToDevice(queue, a), *deviceB = copyToDevice(queue, b), *deviceC = copyToDevice(queue, c);
  multiply(queue, deviceA, deviceB, deviceC, rows, columns, depth);
  queue.copy(deviceC, c.data(), c.size()).wait_and_throw();

  int wrong = 0;
  long total = 0;
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      float expected = 0;
      for (int k = 0; k < depth; k++) expected += a[row * depth + k] * b[k * columns + column];
      wrong += c[row * columns + column] != expected;
      total += static_cast<long>(c[row * columns + column]);
    }
  }
  std::printf("product: %d x %d\ncorners: %.0f %.0f\n", rows, columns, c.front(), c.back());
  std::printf("total: %ld\nwrong: %d\n", total, wrong);

  for (float *memory : {deviceA, deviceB, deviceC}) sycl::free(memory, queue);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
