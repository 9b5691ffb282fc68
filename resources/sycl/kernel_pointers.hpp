// Kernels chosen at run time. SYCL must see each kernel when it compiles, so taking one's address registers it.
#pragma once
#include "launch.hpp"

#include <map>

namespace pw {

namespace detail {

// Copies the arguments, given as an array of their addresses, into a launch.
using kernel_binder = task (*)(const launch_shape &, void **);

inline std::map<const void *, kernel_binder> &kernels() {
  static auto &known = *new std::map<const void *, kernel_binder>;
  return known;
}

template <auto Kernel, class... Parameters, size_t... Positions>
task bind(const launch_shape &shape, void **arguments, void (*)(Parameters...), std::index_sequence<Positions...>) {
  return kernel_task<0, call_of<Kernel>, Parameters...>(shape, {}, *static_cast<Parameters *>(arguments[Positions])...);
}

template <class... Parameters> std::index_sequence_for<Parameters...> positions_of(void (*)(Parameters...));

template <auto Kernel> task bind(const launch_shape &shape, void **arguments) {
  return bind<Kernel>(shape, arguments, as_launched(Kernel), decltype(positions_of(as_launched(Kernel))){});
}

inline task bound_kernel(const void *address, const launch_shape &shape, void **arguments) {
  const std::lock_guard lock(runtime().mutex);
  const auto found = kernels().find(address);
  if (found == kernels().end()) stop("An unknown kernel was launched", "take its address with pw::kernel_address");
  return found->second(shape, arguments);
}

template <class... Parameters> struct pointer_launch : launch_site {
  void (*kernel)(Parameters...);
  void operator()(Parameters... arguments) const {
    void *addresses[] = {(void *)&arguments..., nullptr};
    run(bound_kernel((const void *)kernel, shape, addresses));
  }
};

}  // namespace detail

template <auto Kernel> auto kernel_address() {
  const std::lock_guard lock(detail::runtime().mutex);
  detail::kernels()[(const void *)Kernel] = detail::bind<Kernel>;
  return detail::as_launched(Kernel);
}

template <class... Parameters>
auto launch(void (*kernel)(Parameters...), dims groups, dims group_size, size_t local_bytes = 0, queue_ptr target = default_queue) {
  return detail::pointer_launch<Parameters...>{{{groups, group_size, local_bytes}, target}, kernel};
}

template <class Pointer>
error launch_kernel(Pointer kernel, dims groups, dims group_size, void **arguments, size_t local_bytes = 0,
                    queue_ptr target = default_queue) {
  const detail::launch_site site{{groups, group_size, local_bytes}, target};
  return site.run(detail::bound_kernel((const void *)kernel, site.shape, arguments));
}

}  // namespace pw
