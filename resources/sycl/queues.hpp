// Devices and in-order queues. Each device has a default queue, which takes turns with its blocking queues.
#pragma once
#include "errors.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <vector>

namespace pw {

struct graph;
enum : unsigned { queue_blocking = 0, queue_non_blocking = 1 };
constexpr int cpu_device_id = -1, invalid_device_id = -2;

// Usable wherever a sycl::queue is.
struct queue : sycl::queue {
  queue(const sycl::queue &base, int device, unsigned flags, int priority)
      : sycl::queue(base), device(device), flags(flags), priority(priority) {}

  int device;
  unsigned flags;
  int priority;
  bool ahead_of_default = false, behind_default = true;
  // Set while work is recorded into a graph and not run.
  graph *recording = nullptr;
};

using queue_ptr = queue *;
constexpr queue_ptr default_queue = nullptr;

namespace detail {

using task = std::function<void(sycl::queue &)>;

struct device_state {
  sycl::device device;
  queue *default_queue = nullptr;
  std::vector<queue *> queues;
  size_t local_memory_bytes = 0;
};

#ifdef PW_STANDARD
struct kernel_state;

#endif
struct runtime_state {
  std::recursive_mutex mutex;
  // Run on each device before its first work.
  std::vector<task> start_up;
  void (*record)(graph &, task) = nullptr;
#ifdef PW_STANDARD
  std::vector<void (*)(sycl::queue &, kernel_state &)> before_launch;
  void (*after_wait)(sycl::queue &) = nullptr;
#endif
};

inline thread_local int current_device = 0;

// Never destroyed, since destructors of the program's own statics may still free memory.
inline runtime_state &runtime() {
  static auto &state = *new runtime_state;
  return state;
}

// The device that SYCL prefers, then the others of its kind. ONEAPI_DEVICE_SELECTOR narrows the choice.
inline std::vector<device_state> &devices() {
  static auto &found = *[] {
    auto *list = new std::vector<device_state>;
    try {
      const sycl::device best;
      list->push_back({best});
      for (const auto &other : best.get_platform().get_devices(best.get_info<sycl::info::device::device_type>()))
        if (other != best) list->push_back({other});
    } catch (const sycl::exception &fault) {
      stop("No SYCL device", fault.what());
    }
    return list;
  }();
  return found;
}

inline bool is_device(int index) { return index >= 0 && size_t(index) < devices().size(); }

inline queue *make_queue(int index, unsigned flags, int priority) {
  const sycl::device &device = devices()[index].device;
  const auto on_fault = [](sycl::exception_list faults) {
    try {
      for (const auto &fault : faults) std::rethrow_exception(fault);
    } catch (const std::exception &fault) {
      stop("A kernel failed", fault.what());
    }
  };
  namespace property = sycl::property::queue;
#ifdef PW_STANDARD
  const sycl::property_list properties{property::in_order{}, property::enable_profiling{}};
#else
  // Events need profiling on the whole queue only where the device cannot time a single point in it.
  const auto properties = device.has(sycl::aspect::ext_oneapi_queue_profiling_tag)
                              ? sycl::property_list{property::in_order{}}
                              : sycl::property_list{property::in_order{}, property::enable_profiling{}};
#endif
  return new queue(sycl::queue(device, on_fault, properties), index, flags, priority);
}

template <class QueueOrEvent> error wait(QueueOrEvent &target) {
  try {
    target.wait_and_throw();
#ifdef PW_STANDARD
    if constexpr (!std::is_same_v<QueueOrEvent, sycl::event>)
      if (runtime().after_wait) runtime().after_wait(target);
#endif
    return success;
  } catch (const sycl::exception &fault) {
    stop("A kernel failed", fault.what());
  }
}

inline error wait_for_all(device_state &state) {
  std::unique_lock lock(runtime().mutex);
  std::vector<sycl::queue> all;
  for (queue *each : state.queues) all.push_back(*each);
  lock.unlock();
  for (auto &each : all) wait(each);
  return state.default_queue ? wait(*state.default_queue) : success;
}

inline device_state &started(int index = current_device) {
  device_state &state = devices()[index];
  const std::lock_guard lock(runtime().mutex);
  if (state.default_queue) return state;
  state.default_queue = make_queue(index, queue_blocking, 0);
  state.local_memory_bytes = state.device.get_info<sycl::info::device::local_mem_size>();
  for (const task &work : runtime().start_up) work(*state.default_queue);
  // Work that is still running at exit would outlive the SYCL runtime.
  std::atexit([] {
    for (auto &each : devices()) wait_for_all(each);
  });
  return state;
}

inline queue &resolve(queue_ptr target) { return target ? *target : *started().default_queue; }

#ifdef PW_STANDARD
// A point in a queue, which is reached after the work ahead of it and after an event.
inline sycl::event mark(sycl::queue &target, sycl::event after = {}) { return target.single_task(after, [] {}); }

inline void follow(sycl::queue &later, sycl::queue &earlier) { mark(later, mark(earlier)); }
#else
inline void follow(sycl::queue &later, sycl::queue &earlier) {
  later.ext_oneapi_submit_barrier({earlier.ext_oneapi_submit_barrier()});
}
#endif

// Makes the next work on `target` wait for what must precede it on the device's other queues.
inline queue &take_turn(queue &target) {
  if (target.flags & queue_non_blocking) return target;
  const std::lock_guard lock(runtime().mutex);
  device_state &state = devices()[target.device];
  if (&target != state.default_queue) {
    if (std::exchange(target.behind_default, false)) follow(target, *state.default_queue);
    target.ahead_of_default = true;
    return target;
  }
  for (queue *other : state.queues) {
    if (std::exchange(other->ahead_of_default, false)) follow(target, *other);
    other->behind_default = true;
  }
  return target;
}

inline error submit(queue_ptr where, task work) {
  queue &target = resolve(where);
  try {
    if (target.recording) runtime().record(*target.recording, std::move(work));
    else work(take_turn(target));
    return success;
  } catch (const sycl::exception &fault) {
    stop("The device refused some work", fault.what());
  }
}

}  // namespace detail

// The queue behind a handle, for SYCL code of your own.
inline sycl::queue &get_queue(queue_ptr target = default_queue) { return detail::take_turn(detail::resolve(target)); }

inline error get_device_count(int *count) { return *count = int(detail::devices().size()), success; }
inline error get_device(int *index) { return *index = detail::current_device, success; }

inline error set_device(int index) {
  if (!detail::is_device(index)) return detail::fail(error_invalid_device);
  detail::started(detail::current_device = index);
  return success;
}

inline error wait_for_device() { return detail::wait_for_all(detail::started()); }
inline error reset_device() { return wait_for_device(); }

inline error create_queue(queue_ptr *created, unsigned flags = queue_blocking, int priority = 0) {
  auto &state = detail::started();
  const std::lock_guard lock(detail::runtime().mutex);
  state.queues.push_back(*created = detail::make_queue(detail::current_device, flags, priority));
  return success;
}

inline error wait_for_queue(queue_ptr target) {
  if (detail::resolve(target).recording) return detail::fail(error_stream_capture_unsupported);
  return detail::wait(get_queue(target));
}

inline error destroy_queue(queue_ptr target) {
  if (!target) return detail::fail(error_invalid_resource_handle);
  detail::wait(*target);
  const std::lock_guard lock(detail::runtime().mutex);
  auto &queues = detail::devices()[target->device].queues;
  queues.erase(std::remove(queues.begin(), queues.end(), target), queues.end());
  delete target;
  return success;
}

#ifdef PW_STANDARD
// SYCL 2020 cannot ask a queue whether it is idle, so this waits until it is.
inline error query_queue(queue_ptr target) { return wait_for_queue(target); }
#else
inline error query_queue(queue_ptr target) { return get_queue(target).ext_oneapi_empty() ? success : error_not_ready; }
#endif
inline error get_queue_flags(queue_ptr target, unsigned *flags) { return *flags = detail::resolve(target).flags, success; }
inline error get_queue_priority(queue_ptr target, int *level) { return *level = detail::resolve(target).priority, success; }

// Priorities are only hints, and every queue gets the same.
inline error get_queue_priority_range(int *least, int *greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = 0;
  return success;
}

using host_function = void (*)(void *);
using queue_callback = void (*)(queue_ptr, error, void *);

namespace detail {
template <class Call> task host_task(Call call) {
#ifdef PW_STANDARD
  // Not every implementation has host tasks.
  return [=](sycl::queue &target) { wait(target), call(); };
#else
  return [=](sycl::queue &target) { target.submit([&](sycl::handler &handler) { handler.host_task(call); }); };
#endif
}
}  // namespace detail

template <class = void> error submit_host_task(queue_ptr target, host_function function, void *data) {
  return detail::submit(target, detail::host_task([=] { function(data); }));
}

template <class = void> error add_callback(queue_ptr target, queue_callback callback, void *data, unsigned) {
  return detail::submit(target, detail::host_task([=] { callback(target, success, data); }));
}

}  // namespace pw
