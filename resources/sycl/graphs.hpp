// Work that is recorded or built once and replayed. Nodes run one after another in an order that respects their
// dependencies, so graphs work on every device.
#pragma once
#include "events.hpp"
#include "kernel_pointers.hpp"
#include "pitched_memory.hpp"

#include <deque>

namespace pw {

// A node is known by its position, which is the same in every copy of its graph.
struct node {
  size_t position;
  detail::task work;
  std::vector<size_t> after;
};

struct graph { std::deque<node> nodes; };

using graph_ptr = graph *;
using node_ptr = node *;

struct kernel_node_params { void *func; dims gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra; };
struct memset_params { void *dst; size_t pitch; unsigned value, elementSize; size_t width, height; };
struct host_node_params { host_function fn; void *userData; };

enum recording_mode { recording_mode_global, recording_mode_thread_local, recording_mode_relaxed };
enum recording_status { recording_status_none, recording_status_active, recording_status_invalidated };
enum graph_update_result { graph_update_success, graph_update_error, graph_update_topology_changed };
struct graph_update_info { graph_update_result result; node_ptr errorNode, errorFromNode; };

namespace detail {

inline task task_of(const kernel_node_params &kernel) {
  return bound_kernel(kernel.func, {kernel.gridDim, kernel.blockDim, kernel.sharedMemBytes}, kernel.kernelParams);
}

inline task task_of(const host_node_params &call) { return host_task([call] { call.fn(call.userData); }); }

inline task task_of(const memset_params &fill) {
  return [fill](sycl::queue &in) {
    for (size_t row = 0; row < fill.height; row++) {
      void *start = static_cast<char *>(fill.dst) + row * fill.pitch;
      if (fill.elementSize == 4) in.fill(start, std::uint32_t(fill.value), fill.width);
      else if (fill.elementSize == 2) in.fill(start, std::uint16_t(fill.value), fill.width);
      else in.memset(start, int(fill.value), fill.width);
    }
  };
}

inline error add_node(node_ptr *added, graph_ptr to, const node_ptr *after, size_t count, task work) {
  node &created = to->nodes.emplace_back(node{to->nodes.size(), std::move(work), {}});
  for (size_t each = 0; each < count; each++) created.after.push_back(after[each]->position);
  return *added = &created, success;
}

inline void replay(const graph &work, sycl::queue &in) {
  std::vector<bool> done(work.nodes.size());
  const auto run = [&](const auto &self, const node &next) -> void {
    if (done[next.position]) return;
    done[next.position] = true;
    for (size_t earlier : next.after) self(self, work.nodes[earlier]);
    next.work(in);
  };
  for (const node &next : work.nodes) run(run, next);
}

}  // namespace detail

inline error graph_create(graph_ptr *created, unsigned = 0) { return *created = new graph, success; }
inline error graph_clone(graph_ptr *copy, graph_ptr original) { return *copy = new graph(*original), success; }
inline error graph_destroy(graph_ptr unwanted) { return delete unwanted, success; }
inline error graph_upload(graph_ptr, queue_ptr) { return success; }
inline error graph_instantiate(graph_ptr *runnable, graph_ptr original, unsigned long long = 0) { return graph_clone(runnable, original); }
inline error graph_instantiate(graph_ptr *runnable, graph_ptr original, node_ptr *, char *, size_t) { return graph_clone(runnable, original); }

inline error graph_launch(graph_ptr work, queue_ptr target) {
  if (!work) return detail::fail(error_invalid_value);
  if (detail::resolve(target).recording) return detail::submit(target, [copy = *work](sycl::queue &in) { detail::replay(copy, in); });
  return detail::submit(target, [work](sycl::queue &in) { detail::replay(*work, in); });
}

inline error begin_recording(queue_ptr target, recording_mode = recording_mode_global) {
  if (detail::resolve(target).recording) return detail::fail(error_illegal_state);
  detail::runtime().record = [](graph &to, detail::task work) { to.nodes.push_back({to.nodes.size(), std::move(work), {}}); };
  return graph_create(&detail::resolve(target).recording);
}

inline error end_recording(queue_ptr target, graph_ptr *recorded) {
  if (!(*recorded = std::exchange(detail::resolve(target).recording, nullptr))) return detail::fail(error_illegal_state);
  for (auto &device : detail::devices())
    for (queue *joined : device.queues)
      if (joined->recording == *recorded) joined->recording = nullptr;
  return success;
}

inline error is_recording(queue_ptr target, recording_status *status) {
  return *status = detail::resolve(target).recording ? recording_status_active : recording_status_none, success;
}

#define PW_NODE(kind, Params)                                                                                                  \
  inline error graph_add_##kind##_node(node_ptr *added, graph_ptr to, const node_ptr *after, size_t count, const Params *what) { \
    return detail::add_node(added, to, after, count, detail::task_of(*what));                                                  \
  }

PW_NODE(kernel, kernel_node_params)
PW_NODE(memcpy, memcpy_3d_params)
PW_NODE(memset, memset_params)
PW_NODE(host, host_node_params)
#undef PW_NODE

inline error graph_add_memcpy_node_1d(node_ptr *added, graph_ptr to, const node_ptr *after, size_t count, void *destination,
                                      const void *source, size_t bytes, copy_direction) {
  return detail::add_node(added, to, after, count, detail::copy_task(destination, source, bytes));
}

inline error graph_add_empty_node(node_ptr *added, graph_ptr to, const node_ptr *after, size_t count) {
  return detail::add_node(added, to, after, count, [](sycl::queue &) {});
}

inline error graph_add_child_graph_node(node_ptr *added, graph_ptr to, const node_ptr *after, size_t count, graph_ptr child) {
  return detail::add_node(added, to, after, count, [copy = *child](sycl::queue &in) { detail::replay(copy, in); });
}

inline error graph_add_dependencies(graph_ptr, const node_ptr *earlier, const node_ptr *later, size_t count) {
  for (size_t each = 0; each < count; each++) later[each]->after.push_back(earlier[each]->position);
  return success;
}
inline error graph_add_dependencies(graph_ptr in, const node_ptr *earlier, const node_ptr *later, std::nullptr_t, size_t count) {
  return graph_add_dependencies(in, earlier, later, count);
}

inline error graph_get_nodes(graph_ptr of, node_ptr *nodes, size_t *count) {
  *count = nodes ? std::min(*count, of->nodes.size()) : of->nodes.size();
  for (size_t each = 0; nodes && each < *count; each++) nodes[each] = &of->nodes[each];
  return success;
}

template <class Params> error graph_set_node(node_ptr changed, const Params *what) { return changed->work = detail::task_of(*what), success; }
template <class Params> error graph_set_node(graph_ptr runnable, node_ptr changed, const Params *what) {
  return graph_set_node(&runnable->nodes[changed->position], what);
}

inline error graph_update(graph_ptr runnable, graph_ptr from, node_ptr *, graph_update_result *result) {
  return *runnable = *from, *result = graph_update_success, success;
}
inline error graph_update(graph_ptr runnable, graph_ptr from, graph_update_info *info) {
  return graph_update(runnable, from, nullptr, &info->result);
}

}  // namespace pw
