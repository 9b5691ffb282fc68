// Events that can be recorded again and again, waited for and timed.
#pragma once
#include "queues.hpp"

#include <optional>

namespace pw {

enum : unsigned {
  event_default = 0,
  event_record_default = 0,
  event_wait_default = 0,
  event_blocking_sync = 1,
  event_disable_timing = 2,
};

struct event {
  bool is_timed;
  std::optional<sycl::event> reached;
  // The graph that was being recorded at this point, which a queue joins by waiting for the event.
  graph *recording = nullptr;
};

using event_ptr = event *;

inline error create_event(event_ptr *created, unsigned flags = event_default) {
  detail::started();
  return *created = new event{!(flags & event_disable_timing)}, success;
}

inline error destroy_event(event_ptr point) { return delete point, success; }

inline error record_event(event_ptr point, queue_ptr target = default_queue, unsigned = 0) {
  if (!point) return detail::fail(error_invalid_resource_handle);
  if ((point->recording = detail::resolve(target).recording)) return success;
  return detail::submit(target, [=](sycl::queue &in) {
#ifdef PW_STANDARD
    point->reached = detail::mark(in);
#else
    point->reached = point->is_timed ? sycl::ext::oneapi::experimental::submit_profiling_tag(in) : in.ext_oneapi_submit_barrier();
#endif
  });
}

inline error wait_for_event(event_ptr point) {
  if (!point) return detail::fail(error_invalid_resource_handle);
  return point->reached ? detail::wait(*point->reached) : success;
}

inline error query_event(event_ptr point) {
  namespace info = sycl::info;
  if (!point->reached) return success;
  const auto status = point->reached->get_info<info::event::command_execution_status>();
  return status == info::event_command_status::complete ? success : error_not_ready;
}

inline error queue_wait_for_event(queue_ptr target, event_ptr point, unsigned = 0) {
  if (point->recording) detail::resolve(target).recording = point->recording;
  if (detail::resolve(target).recording || !point->reached) return success;
#ifdef PW_STANDARD
  return detail::submit(target, [=](sycl::queue &in) { detail::mark(in, *point->reached); });
#else
  return detail::submit(target, [=](sycl::queue &in) { in.ext_oneapi_submit_barrier({*point->reached}); });
#endif
}

inline error elapsed_milliseconds(float *elapsed, event_ptr start, event_ptr end) {
  for (event_ptr point : {start, end})
    if (!point || !point->reached || !point->is_timed) return detail::fail(error_invalid_resource_handle);
  const auto time = [](event_ptr point) {
    return std::int64_t(point->reached->get_profiling_info<sycl::info::event_profiling::command_end>());
  };
  return *elapsed = float(double(time(end) - time(start)) * 1e-6), success;
}

}  // namespace pw
