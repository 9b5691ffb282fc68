// DPC++ reaches every device through the Unified Runtime, whose events carry the device's own times.
#pragma once
#include "recorder.hpp"

#include <ur_api.h>

namespace recorder {

#define UR(name) reinterpret_cast<decltype(&name)>(in_runtime(#name))

inline void *in_runtime(const char *name) {
  static void *const library = dlopen("libur_loader.so.0", RTLD_LAZY | RTLD_NOLOAD);
  return dlsym(library, name);
}

template <class... Parameters> constexpr size_t last_parameter(ur_result_t (*)(Parameters...)) {
  return sizeof...(Parameters) - 1;
}

inline word create_timed_queue(call &it) {
  ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, 0};
  if (it.words[2]) properties = it.pointee<ur_queue_properties_t>(2);
  properties.flags = (properties.flags | UR_QUEUE_FLAG_PROFILING_ENABLE) & ~UR_QUEUE_FLAG_DISCARD_EVENTS;
  it.words[2] = word(&properties);
  return it.proceed();
}

inline std::string kernel_name(word handle) {
  static const auto get_info = UR(urKernelGetInfo);
  const auto kernel = ur_kernel_handle_t(handle);
  size_t size = 0;
  get_info(kernel, UR_KERNEL_INFO_FUNCTION_NAME, 0, nullptr, &size);
  std::string name(size, '\0');
  get_info(kernel, UR_KERNEL_INFO_FUNCTION_NAME, size, name.data(), nullptr);
  return name.c_str();
}

inline interval interval_of(ur_event_handle_t event) {
  static const auto wait = UR(urEventWait);
  static const auto get_time = UR(urEventGetProfilingInfo);
  static const auto release = UR(urEventRelease);
  interval ran{};
  wait(1, &event);
  get_time(event, UR_PROFILING_INFO_COMMAND_START, sizeof ran.start, &ran.start, nullptr);
  get_time(event, UR_PROFILING_INFO_COMMAND_END, sizeof ran.end, &ran.end, nullptr);
  release(event);
  return ran;
}

inline word enqueue(call &it, size_t event_at, const char *kind, const std::string &name, size_t bytes = 0) {
  static const auto retain = UR(urEventRetain);
  ur_event_handle_t own = nullptr;
  if (!it.words[event_at]) it.words[event_at] = word(&own);
  const span work = begin(kind, name, it.words[0], bytes);
  const word result = it.proceed();
  const auto event = it.pointee<ur_event_handle_t>(event_at);
  if (ur_result_t(result) != UR_RESULT_SUCCESS || !event) return result;
  if (!own) retain(event);
  end_later(work, [event] { return interval_of(event); });
  return result;
}

// A launch with no work-items, by which a port sets up its device globals, is none of the program's.
inline word launch(call &it) {
  if (it.pointee<size_t>(4) == 0) return it.proceed();
  return enqueue(it, last_parameter(decltype(&::urEnqueueKernelLaunch)()), "kernel", kernel_name(it.words[1]));
}

// Each takes its queue first and gives its event last.
#define ENQUEUE(name, ...) INTERCEPT(name, enqueue(it, last_parameter(decltype(&::name)()), __VA_ARGS__))

INTERCEPT(urQueueCreate, create_timed_queue(it))
INTERCEPT(urEnqueueKernelLaunch, launch(it))
INTERCEPT(urEnqueueCommandBufferExp, enqueue(it, 4, "kernel", "graph"))
ENQUEUE(urEnqueueUSMMemcpy, "copy", "copy", it.words[4])
ENQUEUE(urEnqueueUSMMemcpy2D, "copy", "copy", it.words[6] * it.words[7])
ENQUEUE(urEnqueueUSMFill, "copy", "fill", it.words[4])
ENQUEUE(urEnqueueMemBufferRead, "copy", "copy", it.words[4])
ENQUEUE(urEnqueueMemBufferWrite, "copy", "copy", it.words[4])
ENQUEUE(urEnqueueMemBufferCopy, "copy", "copy", it.words[5])
ENQUEUE(urEnqueueMemBufferFill, "copy", "fill", it.words[5])

}  // namespace recorder
