// Runs a function as an nd-range kernel:
//
//   pw::launch<kernel>(groups, group_size, local_bytes, queue)(arguments...);
//   pw::launch([](auto... args) { kernel(args...); }, groups, group_size)(arguments...);
//
// The second form lets the compiler pick an overload or deduce template arguments. In both, each argument is
// evaluated once, on the host.
#pragma once
#include "arguments.hpp"
#include "local_memory.hpp"
#include "queues.hpp"

namespace pw {

namespace detail {

struct launch_shape {
  dims groups, group_size;
  size_t local_bytes;
};

// The limits that the original ran under. SYCL accepts more, but programs test for these errors.
inline error check(const launch_shape &shape, int device) {
  const dims groups = shape.groups, size = shape.group_size;
  const auto within = [](size_t extent, size_t limit) { return extent >= 1 && extent <= limit; };
  const bool fits = within(groups.x, 0x7fffffff) && within(groups.y, 65535) && within(groups.z, 65535) &&
                    within(size.x, 1024) && within(size.y, 1024) && within(size.z, 64) && size.x * size.y * size.z <= 1024;
  if (!fits) return fail(error_invalid_configuration);
  if (shape.local_bytes > std::max<size_t>(227 * 1024, devices()[device].local_memory_bytes)) return fail(error_invalid_value);
  return success;
}

#ifndef PW_STANDARD
inline sycl::nd_range<3> range_of(const launch_shape &shape, const sycl::queue &target) {
  const sycl::range<3> groups(shape.groups.z, shape.groups.y, shape.groups.x);
  const sycl::range<3> size(shape.group_size.z, shape.group_size.y, shape.group_size.x);
  const sycl::backend backend = target.get_backend();
  if (!settings::flat_work_groups || backend == sycl::backend::ext_oneapi_cuda || backend == sycl::backend::ext_oneapi_hip)
    return {groups * size, size};
  const sycl::range<3> row(1, 1, size.size());
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  return {groups * row, row, sycl::id<3>(size)};
#pragma clang diagnostic pop
}

using dynamic_local = sycl::local_accessor<uint4, 1>;
struct no_dynamic_local {};

template <class Body, unsigned MaxGroupSize, bool HasDynamicLocal = settings::dynamic_local_memory> struct kernel {
  Body body;
  std::conditional_t<HasDynamicLocal, dynamic_local, no_dynamic_local> local;

  auto get(sycl::ext::oneapi::experimental::properties_tag) const {
    namespace oneapi = sycl::ext::oneapi::experimental;
    constexpr auto width = oneapi::sub_group_size<pw::sub_group_size>;
    if constexpr (MaxGroupSize == 0 && !settings::sub_groups) return oneapi::properties{};
    else if constexpr (MaxGroupSize == 0) return oneapi::properties{width};
    else if constexpr (!settings::sub_groups) return oneapi::properties{oneapi::max_linear_work_group_size<MaxGroupSize>};
    else return oneapi::properties{width, oneapi::max_linear_work_group_size<MaxGroupSize>};
  }

  void operator()(sycl::nd_item<3>) const {
#ifdef __NVPTX__
    // The compiler drops an unused accessor, and the memory with it.
    if constexpr (HasDynamicLocal) asm volatile("// dynamic local memory at %0" : : "l"(&local[0]));
#else
    // Every work-item stores the same address, so none waits for another.
    if constexpr (HasDynamicLocal) *dynamic_local_slot() = &local[0];
#endif
    body();
  }
};

#endif
// Submits a kernel whose body `make_body` returns, given the command group's handler.
template <unsigned MaxGroupSize, class Call, class MakeBody> void enqueue(sycl::queue &target, const launch_shape &shape, MakeBody make_body) {
#ifdef PW_STANDARD
  kernel_state state{};
  std::unique_lock lock(runtime().mutex);
  for (const auto prepare : runtime().before_launch) prepare(target, state);
  const size_t cells = (lay_out<Call>(state) + shape.local_bytes) / sizeof(uint4) + 1;
  lock.unlock();
  const sycl::range<3> groups(shape.groups.z, shape.groups.y, shape.groups.x);
  const sycl::range<3> size(shape.group_size.z, shape.group_size.y, shape.group_size.x);
  target.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<uint4, 1> local(cells, handler);
    handler.parallel_for(sycl::nd_range<3>(groups * size, size), [state, local, body = make_body(handler)](sycl::nd_item<3> native) {
      body(item_for<Call>{{&native, &state, reinterpret_cast<char *>(&local[0])}});
    });
  });
#else
  const auto send = [&](sycl::queue &in, const sycl::nd_range<3> &range) {
    sycl::ext::oneapi::experimental::submit(in, [&](sycl::handler &handler) {
      using entry = kernel<decltype(make_body(handler)), MaxGroupSize>;
      if constexpr (settings::dynamic_local_memory) {
        const size_t cells = std::max<size_t>(1, (shape.local_bytes + sizeof(uint4) - 1) / sizeof(uint4));
        handler.parallel_for(range, entry{make_body(handler), {cells, handler}});
      } else {
        handler.parallel_for(range, entry{make_body(handler), {}});
      }
    });
  };
  set_up_globals(target, [&](sycl::queue &spare) { send(spare, range_of({{0, 1, 1}, shape.group_size, 0}, spare)); });
  send(target, range_of(shape, target));
#endif
}

template <unsigned MaxGroupSize, class Call, class... Arguments>
task kernel_task(const launch_shape &shape, Call call, argument<Arguments>... arguments) {
#ifdef PW_STANDARD
  const auto body = [=](const item_for<Call> &item) { call(item, unwrap(arguments)...); };
#else
  const auto body = [=] {
    if constexpr ((is_large<Arguments> || ...)) call_in_place(call, arguments...);
    else call(unwrap(arguments)...);
  };
#endif
  return [=](sycl::queue &target) {
    // Another thread's launch must not come between an upload and the kernel that reads it.
    const std::lock_guard lock(runtime().mutex);
    const auto sent = within_argument_limit(target, body);
    enqueue<MaxGroupSize, Call>(target, shape, [&](sycl::handler &) { return sent; });
  };
}

// A kernel's address, with the parameters that a launch is given.
#ifdef PW_STANDARD
template <class Item, class... Parameters> auto as_launched(void (*kernel)(Item, Parameters...)) {
  return reinterpret_cast<void (*)(Parameters...)>(reinterpret_cast<void (*)()>(kernel));
}
#else
template <class... Parameters> auto as_launched(void (*kernel)(Parameters...)) { return kernel; }
#endif

struct launch_site {
  launch_shape shape;
  queue_ptr target;

  error run(task work) const {
    const error refusal = check(shape, resolve(target).device);
    return refusal != success ? refusal : submit(target, std::move(work));
  }
};

template <auto Kernel> struct call_of {
  template <class... Arguments> void operator()(Arguments &&...arguments) const { Kernel(std::forward<Arguments>(arguments)...); }
};

// What the host is given for a parameter: for `T &&`, a copy of its own.
template <class T> using given = std::conditional_t<std::is_rvalue_reference_v<T>, std::remove_reference_t<T>, T>;

template <auto Kernel, unsigned MaxGroupSize, class... Parameters> struct named_launch : launch_site {
  void operator()(given<Parameters>... arguments) const {
    run(kernel_task<MaxGroupSize, call_of<Kernel>, Parameters...>(shape, {}, arguments...));
  }
};

template <auto Kernel, unsigned MaxGroupSize, class... Parameters>
named_launch<Kernel, MaxGroupSize, Parameters...> launch_of(void (*)(Parameters...));

template <class Call, unsigned MaxGroupSize> struct deduced_launch : launch_site {
  Call call;
  template <class... Arguments> void operator()(Arguments... arguments) const {
    run(kernel_task<MaxGroupSize, Call, Arguments...>(shape, call, arguments...));
  }
};

}  // namespace detail

// MaxGroupSize, if given, bounds the work-group's size, which lets the compiler budget registers.
template <auto Kernel, unsigned MaxGroupSize = 0>
auto launch(dims groups, dims group_size, size_t local_bytes = 0, queue_ptr target = default_queue) {
  return decltype(detail::launch_of<Kernel, MaxGroupSize>(detail::as_launched(Kernel))){{{groups, group_size, local_bytes}, target}};
}

template <unsigned MaxGroupSize = 0, class Call, class = std::enable_if_t<std::is_empty_v<Call>>>
auto launch(Call call, dims groups, dims group_size, size_t local_bytes = 0, queue_ptr target = default_queue) {
  return detail::deduced_launch<Call, MaxGroupSize>{{{groups, group_size, local_bytes}, target}, call};
}

}  // namespace pw
