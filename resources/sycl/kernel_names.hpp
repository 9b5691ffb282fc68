// Launches a kernel that takes references or objects, where the launch cannot name one function:
//
//   pw::launch(PW_KERNEL(kernel), groups, group_size)(arguments...);
//
// If the name does stand for one function, its parameters say how each argument travels. Otherwise an argument marked
// std::ref travels as an address, and any other as bytes that no constructor or destructor touches on the device.
#pragma once
#include "launch.hpp"

#include <functional>

#define PW_KERNEL(...)                                                                  \
  ::pw::detail::kernel_name {                                                           \
    [](auto &&...pw_arguments) { __VA_ARGS__(decltype(pw_arguments)(pw_arguments)...); }, \
    [](auto pw_probe) -> decltype(pw_probe(__VA_ARGS__)) { return nullptr; }            \
  }

namespace pw {

namespace detail {

template <class Call, class Probed> struct kernel_name {
  Call call;
  Probed probed;  // Takes a signature_probe only if the name is that of one function.
};
template <class Call, class Probed> kernel_name(Call, Probed) -> kernel_name<Call, Probed>;

struct signature_probe {
  template <class... Parameters> auto operator()(void (*kernel)(Parameters...)) const { return as_launched(kernel); }
};

template <class T> struct parameter_for { using type = T &&; };
template <class T> struct parameter_for<std::reference_wrapper<T>> { using type = T &; };
template <class T> T &unmarked(T &value) { return value; }
template <class T> T &unmarked(std::reference_wrapper<T> &value) { return value; }

template <class Call, unsigned MaxGroupSize> struct marked_launch : launch_site {
  Call call;
  template <class... Arguments> void operator()(Arguments... arguments) const {
    run(kernel_task<MaxGroupSize, Call, typename parameter_for<Arguments>::type...>(shape, call, unmarked(arguments)...));
  }
};

template <class Call, unsigned MaxGroupSize, class Pointer> struct typed_launch;
template <class Call, unsigned MaxGroupSize, class... Parameters> struct typed_launch<Call, MaxGroupSize, void (*)(Parameters...)> {
  marked_launch<Call, MaxGroupSize> site;
  void operator()(given<Parameters>... arguments) const {
    site.run(kernel_task<MaxGroupSize, Call, Parameters...>(site.shape, site.call, arguments...));
  }
  // Default arguments are left out, or a parameter pack is still to be deduced.
  template <class... Arguments, class = std::enable_if_t<sizeof...(Arguments) != sizeof...(Parameters)>>
  void operator()(Arguments &&...arguments) const { site(std::forward<Arguments>(arguments)...); }
};

}  // namespace detail

template <unsigned MaxGroupSize = 0, class Call, class Probed>
auto launch(detail::kernel_name<Call, Probed> kernel, dims groups, dims group_size, size_t local_bytes = 0, queue_ptr target = default_queue) {
  const detail::marked_launch<Call, MaxGroupSize> site{{{groups, group_size, local_bytes}, target}, kernel.call};
  if constexpr (!std::is_invocable_v<Probed, detail::signature_probe>) return site;
  else return detail::typed_launch<Call, MaxGroupSize, std::invoke_result_t<Probed, detail::signature_probe>>{site};
}

}  // namespace pw
