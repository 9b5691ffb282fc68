// At a program's first launch, DPC++ queues copies that set up its device_globals. If the next launch finds only some of
// them done, it releases the wrong events and aborts (UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST).
#pragma once
#include "queues.hpp"

namespace pw::detail {

// Has those copies done ahead of a kernel's first launch on a device. `idle_launch` submits the kernel with nothing to
// do. It gets a queue of its own, since work that is already in `target` may be waiting for the host.
template <class IdleLaunch> void set_up_globals([[maybe_unused]] const sycl::queue &target, [[maybe_unused]] IdleLaunch idle_launch) {
#ifndef PW_STANDARD
  if constexpr (settings::device_globals) {
    // One list for each kernel, whose lambda has a type of its own.
    static auto &done = *new std::vector<sycl::device>;
    const std::lock_guard lock(runtime().mutex);
    const sycl::device device = target.get_device();
    if (std::find(done.begin(), done.end(), device) != done.end()) return;
    done.push_back(device);
    sycl::queue spare(target.get_context(), device, sycl::property::queue::in_order{});
    idle_launch(spare);
    spare.wait();
  }
#endif
}

}  // namespace pw::detail
