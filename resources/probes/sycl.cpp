#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int value = 6, *onDevice = sycl::malloc_device<int>(1, queue);
  queue.copy(&value, onDevice, 1);
  queue.single_task([=] { *onDevice *= 7; });
  queue.copy(onDevice, &value, 1).wait_and_throw();
  std::printf("%d\n", value);
}
