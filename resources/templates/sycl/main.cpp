#include <sycl/sycl.hpp>

#include <cstdlib>
#include <iostream>

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::cout << "Device: " << queue.get_device().get_info<sycl::info::device::name>() << '\n';

  constexpr int count = 1000;
  int *squares = sycl::malloc_shared<int>(count, queue);
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { squares[i] = i[0] * i[0]; });
  queue.wait_and_throw();

  long sum = 0;
  for (int i = 0; i < count; i++) sum += squares[i];
  std::cout << "Sum of squares: " << sum << '\n';
  sycl::free(squares, queue);
  return sum == 332833500 ? EXIT_SUCCESS : EXIT_FAILURE;
}
