// Fourier transforms through oneMKL or oneMath. A plan holds the shape and layout. oneMKL must also know the direction
// and whether the work is in place, so its descriptor is made at the first transform of each kind.
#pragma once
#define PW_FFT
#include "math_library.hpp"

#include <oneapi/mkl/dft.hpp>

#include <deque>

namespace pw {

// The numbers are the ones that the original program saw.
enum fft_status {
  fft_success, fft_invalid_plan, fft_alloc_failed, fft_invalid_type, fft_invalid_value, fft_internal_error, fft_exec_failed,
  fft_setup_failed, fft_invalid_size, fft_unaligned_data, fft_incomplete_parameter_list, fft_invalid_device, fft_parse_error,
  fft_no_workspace, fft_not_implemented, fft_license_error, fft_not_supported,
};
enum fft_type { fft_r2c = 0x2a, fft_c2r = 0x2c, fft_c2c = 0x29, fft_d2z = 0x6a, fft_z2d = 0x6c, fft_z2z = 0x69 };
constexpr int fft_forward = -1, fft_backward = 1;
using fft_handle = int;
using fft_float = float;
using fft_double = double;

namespace detail {

// With no extents, the transforms lie one after another with no gaps.
struct fft_layout {
  std::vector<int64_t> extents;
  int64_t step, distance;
};

struct fft_plan {
  std::vector<int64_t> lengths;
  fft_layout input, output;
  int64_t batch;
  fft_type type;
  queue_ptr target = default_queue;
  std::shared_ptr<void> descriptors[2][2];
};

inline std::deque<fft_plan> &fft_plans() {
  static auto &plans = *new std::deque<fft_plan>;
  return plans;
}

// Handles count from 1.
inline fft_plan *find_plan(fft_handle handle) {
  const std::lock_guard lock(runtime().mutex);
  return handle >= 1 && size_t(handle) <= fft_plans().size() ? &fft_plans()[handle - 1] : nullptr;
}

template <class Descriptor>
void set_layout(Descriptor &descriptor, fft_layout layout, const fft_plan &plan, int64_t row, mkl::dft::config_param strides_key,
                mkl::dft::config_param distance_key) {
  const bool is_dense = layout.extents.empty();
  if (is_dense) layout = {plan.lengths, 1, 0}, layout.extents.back() = row;
  std::vector<int64_t> strides(plan.lengths.size() + 1);  // The first is an offset.
  for (size_t axis = plan.lengths.size(); axis > 0; axis--) strides[axis] = layout.step, layout.step *= layout.extents[axis - 1];
  descriptor.set_value(strides_key, strides.data());
  descriptor.set_value(distance_key, is_dense ? layout.step : layout.distance);
}

template <class Descriptor> std::shared_ptr<void> describe(const fft_plan &plan, bool is_real, bool is_forward, bool is_in_place, sycl::queue &in) {
  using key = mkl::dft::config_param;
  using value = mkl::dft::config_value;
  const auto descriptor = std::make_shared<Descriptor>(plan.lengths);
  const int64_t length = plan.lengths.back(), frequencies = is_real ? length / 2 + 1 : length;
  descriptor->set_value(key::PLACEMENT, is_in_place ? value::INPLACE : value::NOT_INPLACE);
  descriptor->set_value(key::NUMBER_OF_TRANSFORMS, plan.batch);
  set_layout(*descriptor, is_forward ? plan.input : plan.output, plan, is_real && is_in_place ? 2 * frequencies : length, key::FWD_STRIDES, key::FWD_DISTANCE);
  set_layout(*descriptor, is_forward ? plan.output : plan.input, plan, frequencies, key::BWD_STRIDES, key::BWD_DISTANCE);
  descriptor->commit(in);
  return descriptor;
}

// `Signal` is real or complex; `Spectrum` is complex.
template <class Signal, class Spectrum> fft_status transform(fft_handle handle, Signal *signal, Spectrum *spectrum, bool is_forward) {
  namespace dft = mkl::dft;
  constexpr bool is_real = std::is_arithmetic_v<Signal>;
  using descriptor = dft::descriptor<sizeof(Spectrum) == 8 ? dft::precision::SINGLE : dft::precision::DOUBLE, is_real ? dft::domain::REAL : dft::domain::COMPLEX>;
  fft_plan *plan = find_plan(handle);
  if (!plan || plan->lengths.empty()) return fft_invalid_plan;
  const bool is_in_place = (void *)signal == spectrum;
  auto &kept = plan->descriptors[is_forward][is_in_place];
  call_library(plan->target, [=, &kept](sycl::queue &in) {
    if (!kept) kept = describe<descriptor>(*plan, is_real, is_forward, is_in_place, in);
    auto &made = *static_cast<descriptor *>(kept.get());
    const auto samples = (library_t<Signal> *)signal;
    const auto waves = (library_t<Spectrum> *)spectrum;
    if (is_in_place) is_forward ? dft::compute_forward(made, samples) : dft::compute_backward(made, samples);
    else is_forward ? dft::compute_forward(made, samples, waves) : dft::compute_backward(made, waves, samples);
  });
  return fft_success;
}

}  // namespace detail

inline fft_status fft_create(fft_handle *handle) {
  const std::lock_guard lock(detail::runtime().mutex);
  detail::fft_plans().emplace_back();
  return *handle = int(detail::fft_plans().size()), fft_success;
}

inline fft_status fft_destroy(fft_handle handle) {
  detail::fft_plan *plan = detail::find_plan(handle);
  return plan ? (wait_for_device(), *plan = {}, fft_success) : fft_invalid_plan;
}

inline fft_status fft_set_queue(fft_handle handle, queue_ptr target) {
  detail::fft_plan *plan = detail::find_plan(handle);
  if (!plan) return fft_invalid_plan;
  if (plan->target == target) return fft_success;
  // A descriptor belongs to one queue.
  for (auto &pair : plan->descriptors)
    for (auto &descriptor : pair)
      if (descriptor) wait_for_device(), descriptor.reset();
  return plan->target = target, fft_success;
}

inline fft_status fft_make_plan_many(fft_handle handle, int rank, const int *lengths, const int *in_extents, int in_step, int in_distance,
                                     const int *out_extents, int out_step, int out_distance, fft_type type, int batch, size_t *work_bytes) {
  detail::fft_plan *plan = detail::find_plan(handle);
  if (!plan) return fft_invalid_plan;
  if (rank < 1 || rank > 3 || batch < 1 || *std::min_element(lengths, lengths + rank) < 1) return fft_invalid_size;
  *plan = {{lengths, lengths + rank}, {}, {}, batch, type, plan->target};
  if (in_extents && out_extents) {
    plan->input = {{in_extents, in_extents + rank}, in_step, in_distance};
    plan->output = {{out_extents, out_extents + rank}, out_step, out_distance};
  }
  if (work_bytes) *work_bytes = 0;
  return fft_success;
}

namespace detail {
inline fft_status make_dense_plan(fft_handle handle, std::initializer_list<int> lengths, fft_type type, int batch, size_t *work_bytes) {
  return fft_make_plan_many(handle, int(lengths.size()), lengths.begin(), nullptr, 1, 0, nullptr, 1, 0, type, batch, work_bytes);
}
}  // namespace detail

inline fft_status fft_make_plan_1d(fft_handle h, int n, fft_type type, int batch, size_t *bytes) { return detail::make_dense_plan(h, {n}, type, batch, bytes); }
inline fft_status fft_make_plan_2d(fft_handle h, int x, int y, fft_type type, size_t *bytes) { return detail::make_dense_plan(h, {x, y}, type, 1, bytes); }
inline fft_status fft_make_plan_3d(fft_handle h, int x, int y, int z, fft_type type, size_t *bytes) { return detail::make_dense_plan(h, {x, y, z}, type, 1, bytes); }

inline fft_status fft_plan_1d(fft_handle *h, int n, fft_type type, int batch) { return fft_create(h), fft_make_plan_1d(*h, n, type, batch, nullptr); }
inline fft_status fft_plan_2d(fft_handle *h, int x, int y, fft_type type) { return fft_create(h), fft_make_plan_2d(*h, x, y, type, nullptr); }
inline fft_status fft_plan_3d(fft_handle *h, int x, int y, int z, fft_type type) { return fft_create(h), fft_make_plan_3d(*h, x, y, z, type, nullptr); }
inline fft_status fft_plan_many(fft_handle *h, int rank, const int *lengths, const int *in_extents, int in_step, int in_distance,
                                const int *out_extents, int out_step, int out_distance, fft_type type, int batch) {
  fft_create(h);
  return fft_make_plan_many(*h, rank, lengths, in_extents, in_step, in_distance, out_extents, out_step, out_distance, type, batch, nullptr);
}

// Neither direction scales its result.
template <class Complex> fft_status fft_complex(fft_handle plan, Complex *in, Complex *out, int direction) {
  return direction == fft_forward ? detail::transform(plan, in, out, true) : detail::transform(plan, out, in, false);
}
template <class Real, class Complex> fft_status fft_from_real(fft_handle plan, Real *in, Complex *out) { return detail::transform(plan, in, out, true); }
template <class Real, class Complex> fft_status fft_to_real(fft_handle plan, Complex *in, Real *out) { return detail::transform(plan, out, in, false); }

}  // namespace pw
