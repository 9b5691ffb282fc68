// Named ranges for a profiler. Build with -DPW_ITT and link libittnotify to see them in VTune.
#pragma once
#include "errors.hpp"

#ifdef PW_ITT
#include <ittnotify.h>
#endif

namespace pw {

using range_id = std::uint64_t;
enum : int { marker_version = 3, marker_size = 48, marker_color_argb = 1, marker_message_ascii = 1 };

struct marker_attributes {
  std::uint16_t version, size;
  std::uint32_t category;
  std::int32_t colorType;
  std::uint32_t color;
  std::int32_t messageType;
  union { const char *ascii; } message;
};

namespace detail {
inline thread_local int range_depth = 0;
#ifdef PW_ITT
inline __itt_domain *const marker_domain = __itt_domain_create("program");
#endif
}  // namespace detail

inline int range_push([[maybe_unused]] const char *name) {
#ifdef PW_ITT
  __itt_task_begin(detail::marker_domain, __itt_null, __itt_null, __itt_string_handle_create(name));
#endif
  return detail::range_depth++;
}
inline int range_push(const marker_attributes *marker) { return range_push(marker->message.ascii); }

inline int range_pop() {
#ifdef PW_ITT
  __itt_task_end(detail::marker_domain);
#endif
  return --detail::range_depth;
}

template <class Name> void mark(Name name) { range_push(name), range_pop(); }
// A range that may overlap others shows as a mark at its start.
template <class Name> range_id range_start(Name name) { return mark(name), 1; }
inline void range_end(range_id) {}
inline void name_thread(std::uint32_t, const char *) {}
template <class Resource> void name_resource(Resource, const char *) {}
inline error profiler_start() { return success; }
inline error profiler_stop() { return success; }

}  // namespace pw
