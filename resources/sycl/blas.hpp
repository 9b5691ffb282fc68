// Column-major BLAS through oneMKL or oneMath, with handles, status codes, and scalars passed by address.
#pragma once
#define PW_BLAS
#include "half.hpp"
#include "math_library.hpp"

#include <oneapi/mkl/blas.hpp>

namespace pw {

// The numbers are the ones that the original program saw.
enum blas_status {
  blas_success = 0, blas_not_initialized = 1, blas_alloc_failed = 3, blas_invalid_value = 7, blas_arch_mismatch = 8,
  blas_mapping_error = 11, blas_execution_failed = 13, blas_internal_error = 14, blas_not_supported = 15, blas_license_error = 16,
};
enum blas_operation { blas_as_is, blas_transposed, blas_conjugate_transposed };
enum blas_triangle { blas_lower, blas_upper };
enum blas_diagonal { blas_non_unit, blas_unit };
enum blas_side { blas_left, blas_right };
enum blas_pointer_mode { blas_host_scalars, blas_device_scalars };
enum data_type { real32 = 0, real64 = 1, real16 = 2, integer8 = 3, complex32 = 4, complex64 = 5, integer32 = 10, brain16 = 14 };
enum blas_precision { compute16 = 64, compute32 = 68, compute64 = 70, compute_integer = 72, compute32_by16 = 74, compute32_by_brain16, compute32_by19 };
// Accepted and not needed: the library picks the method, and keeps the full precision.
enum blas_method { blas_any_method };

struct blas_context {
  queue_ptr target = default_queue;
  blas_pointer_mode mode = blas_host_scalars;
};
using blas_handle = blas_context *;

inline const char *blas_status_text(blas_status status) { return status == blas_success ? "the operation completed successfully" : "a BLAS call failed"; }
inline blas_status blas_create(blas_handle *handle) { return detail::started(), *handle = new blas_context, blas_success; }
inline blas_status blas_destroy(blas_handle handle) { return wait_for_device(), delete handle, blas_success; }
inline blas_status blas_set_queue(blas_handle handle, queue_ptr target) { return handle->target = target, blas_success; }
inline blas_status blas_get_queue(blas_handle handle, queue_ptr *target) { return *target = handle->target, blas_success; }
inline blas_status blas_set_pointer_mode(blas_handle handle, blas_pointer_mode mode) { return handle->mode = mode, blas_success; }
inline blas_status blas_get_pointer_mode(blas_handle handle, blas_pointer_mode *mode) { return *mode = handle->mode, blas_success; }
inline blas_status blas_set_method(blas_handle, blas_method) { return blas_success; }

inline blas_status copy_matrix(int rows, int columns, int element, const void *from, int from_lead, void *to, int to_lead,
                               queue_ptr target = default_queue) {
  if (rows < 0 || columns < 0 || element <= 0 || from_lead <= 0 || to_lead <= 0) return blas_invalid_value;
  const bool is_dense = from_lead == rows && to_lead == rows;
  const size_t bytes = size_t(element) * rows * (is_dense ? columns : 1);
  for (size_t column = 0; column < size_t(is_dense ? 1 : columns); column++)
    detail::copy((char *)to + column * to_lead * element, (const char *)from + column * from_lead * element, bytes, target, false);
  return blas_success;
}
inline blas_status copy_vector(int count, int element, const void *from, int from_step, void *to, int to_step, queue_ptr target = default_queue) {
  return copy_matrix(1, count, element, from, from_step, to, to_step, target);
}

namespace detail {

namespace blas = mkl::blas::column_major;

// A factor on the host is read at the call; one on the device, when the work's turn comes.
template <class T> struct factor {
  factor(blas_handle handle, const T *address) : address(handle->mode == blas_device_scalars ? address : nullptr) {
    if (!this->address) value = *address;
  }
  const T *address;
  T value{};
};

template <class T> library_t<T> for_blas(sycl::queue &in, factor<T> scalar) {
  if (scalar.address) in.memcpy(&scalar.value, scalar.address, sizeof(T)).wait();
  return sycl::bit_cast<library_t<T>>(scalar.value);
}
template <class T> library_t<T *> for_blas(sycl::queue &, T *values) { return (library_t<T *>)values; }
inline int64_t for_blas(sycl::queue &, int64_t number) { return number; }
inline mkl::uplo for_blas(sycl::queue &, blas_triangle part) { return part == blas_lower ? mkl::uplo::lower : mkl::uplo::upper; }
inline mkl::diag for_blas(sycl::queue &, blas_diagonal kind) { return kind == blas_unit ? mkl::diag::unit : mkl::diag::nonunit; }
inline mkl::side for_blas(sycl::queue &, blas_side side) { return side == blas_left ? mkl::side::left : mkl::side::right; }
inline mkl::transpose for_blas(sycl::queue &, blas_operation operation) {
  return operation == blas_as_is ? mkl::transpose::nontrans : operation == blas_transposed ? mkl::transpose::trans : mkl::transpose::conjtrans;
}

template <class Routine, class... A> blas_status call_blas(blas_handle handle, Routine routine, A... arguments) {
  call_library(handle->target, [=](sycl::queue &in) { routine(in, for_blas(in, arguments)...); });
  return blas_success;
}

// For a routine whose last argument receives one value. That goes through `adjust`, and then to either side.
template <class Found, class Result, class Adjust, class Routine, class... A>
blas_status call_for_result(blas_handle handle, Result *result, Adjust adjust, Routine routine, A... arguments) {
  call_library(handle->target, [=](sycl::queue &in) {
    Found *slot = sycl::malloc_shared<Found>(1, in);
    *slot = Found{};
    routine(in, for_blas(in, arguments)..., for_blas(in, slot)).wait();
    const Result value = adjust(*slot);
    in.memcpy(result, &value, sizeof value).wait();
    sycl::free(slot, in);
  });
  return blas_success;
}

}  // namespace detail

#define PW_ROUTINE(name) [](auto &&...a) { return detail::blas::name(a...); }
#define PW_CALL(name, ...) return detail::call_blas(h, PW_ROUTINE(name), __VA_ARGS__)
#define PW_RESULT(name, ...) return detail::call_for_result<Result>(h, result, [](Result found) { return found; }, PW_ROUTINE(name), __VA_ARGS__)
#define PW_ALPHA detail::factor(h, alpha)
#define PW_BETA detail::factor(h, beta)

template <class T> blas_status blas_axpy(blas_handle h, int n, const T *alpha, const T *x, int dx, T *y, int dy) { PW_CALL(axpy, n, PW_ALPHA, x, dx, y, dy); }
template <class T> blas_status blas_copy(blas_handle h, int n, const T *x, int dx, T *y, int dy) { PW_CALL(copy, n, x, dx, y, dy); }
template <class T> blas_status blas_swap(blas_handle h, int n, T *x, int dx, T *y, int dy) { PW_CALL(swap, n, x, dx, y, dy); }
template <class T, class Factor> blas_status blas_scal(blas_handle h, int n, const Factor *alpha, T *x, int dx) { PW_CALL(scal, n, PW_ALPHA, x, dx); }

#define PW_PRODUCT(name)                                                                                              \
  template <class Result> blas_status blas_##name(blas_handle h, int n, const Result *x, int dx, const Result *y, int dy, Result *result) { \
    PW_RESULT(name, n, x, dx, y, dy);                                                                                 \
  }
#define PW_NORM(name) \
  template <class T, class Result> blas_status blas_##name(blas_handle h, int n, const T *x, int dx, Result *result) { PW_RESULT(name, n, x, dx); }
// The original counts from 1.
#define PW_PLACE(name)                                                                                             \
  template <class T> blas_status blas_##name(blas_handle h, int n, const T *x, int dx, int *result) {              \
    const auto from_one = [=](int64_t found) { return n > 0 && dx > 0 ? int(found) + 1 : 0; };                     \
    return detail::call_for_result<int64_t>(h, result, from_one, PW_ROUTINE(name), n, x, dx);                      \
  }
PW_PRODUCT(dot) PW_PRODUCT(dotc) PW_PRODUCT(dotu) PW_NORM(nrm2) PW_NORM(asum) PW_PLACE(iamax) PW_PLACE(iamin)

template <class T>
blas_status blas_gemv(blas_handle h, blas_operation op, int m, int n, const T *alpha, const T *a, int lda, const T *x, int dx, const T *beta, T *y, int dy) {
  PW_CALL(gemv, op, m, n, PW_ALPHA, a, lda, x, dx, PW_BETA, y, dy);
}
template <class T>
blas_status blas_symv(blas_handle h, blas_triangle part, int n, const T *alpha, const T *a, int lda, const T *x, int dx, const T *beta, T *y, int dy) {
  PW_CALL(symv, part, n, PW_ALPHA, a, lda, x, dx, PW_BETA, y, dy);
}
template <class T> blas_status blas_ger(blas_handle h, int m, int n, const T *alpha, const T *x, int dx, const T *y, int dy, T *a, int lda) {
  PW_CALL(ger, m, n, PW_ALPHA, x, dx, y, dy, a, lda);
}
template <class T> blas_status blas_trsv(blas_handle h, blas_triangle part, blas_operation op, blas_diagonal diagonal, int n, const T *a, int lda, T *x, int dx) {
  PW_CALL(trsv, part, op, diagonal, n, a, lda, x, dx);
}

#define PW_SHAPE blas_handle h, blas_operation op_a, blas_operation op_b, int m, int n

template <class T> blas_status blas_gemm(PW_SHAPE, int k, const T *alpha, const T *a, int lda, const T *b, int ldb, const T *beta, T *c, int ldc) {
  PW_CALL(gemm, op_a, op_b, m, n, k, PW_ALPHA, a, lda, b, ldb, PW_BETA, c, ldc);
}

template <class T>
blas_status blas_gemm_strided(PW_SHAPE, int k, const T *alpha, const T *a, int lda, long long step_a, const T *b, int ldb, long long step_b,
                              const T *beta, T *c, int ldc, long long step_c, int batch) {
  PW_CALL(gemm_batch, op_a, op_b, m, n, k, PW_ALPHA, a, lda, step_a, b, ldb, step_b, PW_BETA, c, ldc, step_c, batch);
}

template <class T>
blas_status blas_gemm_batch(PW_SHAPE, int k, const T *alpha, const T *const *a, int lda, const T *const *b, int ldb, const T *beta,
                            T *const *c, int ldc, int batch) {
  // The library takes the address of each setting, so the work must end before they do.
  const auto as_one_group = [](sycl::queue &in, auto ta, auto tb, auto m, auto n, auto k, auto alpha, auto a, auto lda, auto b, auto ldb,
                               auto beta, auto c, auto ldc, auto size) {
    detail::blas::gemm_batch(in, &ta, &tb, &m, &n, &k, &alpha, a, &lda, b, &ldb, &beta, c, &ldc, 1, &size).wait();
  };
  return detail::call_blas(h, as_one_group, op_a, op_b, m, n, k, PW_ALPHA, (const T **)a, lda, (const T **)b, ldb, PW_BETA, (T **)c, ldc, batch);
}

template <class T> blas_status blas_geam(PW_SHAPE, const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T *c, int ldc) {
  // A matrix whose factor is zero need not be valid.
  const auto add = [](sycl::queue &in, auto ta, auto tb, auto m, auto n, auto alpha, auto a, auto lda, auto beta, auto b, auto ldb, auto c, auto ldc) {
    const auto scale = [&](auto op, auto factor, auto from, auto lead) {
      const bool is_turned = op != detail::mkl::transpose::nontrans;
      if (from == c) detail::blas::imatcopy(in, op, m, n, factor, c, lead, ldc);
      else detail::blas::omatcopy(in, op, is_turned ? n : m, is_turned ? m : n, factor, from, lead, c, ldc);
    };
    if (beta == decltype(beta)()) scale(ta, alpha, a, lda);
    else if (alpha == decltype(alpha)()) scale(tb, beta, b, ldb);
    else detail::blas::omatadd(in, ta, tb, m, n, alpha, a, lda, beta, b, ldb, c, ldc);
  };
  return detail::call_blas(h, add, op_a, op_b, m, n, PW_ALPHA, a, lda, PW_BETA, b, ldb, c, ldc);
}

template <class T>
blas_status blas_symm(blas_handle h, blas_side side, blas_triangle part, int m, int n, const T *alpha, const T *a, int lda, const T *b, int ldb,
                      const T *beta, T *c, int ldc) {
  PW_CALL(symm, side, part, m, n, PW_ALPHA, a, lda, b, ldb, PW_BETA, c, ldc);
}
template <class T>
blas_status blas_syrk(blas_handle h, blas_triangle part, blas_operation op, int n, int k, const T *alpha, const T *a, int lda, const T *beta, T *c, int ldc) {
  PW_CALL(syrk, part, op, n, k, PW_ALPHA, a, lda, PW_BETA, c, ldc);
}
template <class T>
blas_status blas_trsm(blas_handle h, blas_side side, blas_triangle part, blas_operation op, blas_diagonal diagonal, int m, int n, const T *alpha,
                      const T *a, int lda, T *b, int ldb) {
  PW_CALL(trsm, side, part, op, diagonal, m, n, PW_ALPHA, a, lda, b, ldb);
}

// A product whose types are given at run time. `precision` is a blas_precision or a data_type.
template <class = void>
blas_status blas_gemm_typed(PW_SHAPE, int k, const void *alpha, const void *a, data_type type_a, int lda, const void *b, data_type type_b, int ldb,
                            const void *beta, void *c, data_type type_c, int ldc, int precision, blas_method) {
  const auto run = [&](auto input, auto output, auto given, auto taken) {
    using In = decltype(input);
    const auto product = [](sycl::queue &in, auto ta, auto tb, auto m, auto n, auto k, auto alpha, auto a, auto lda, auto b, auto ldb, auto beta,
                            auto c, auto ldc) {
      using Factor = detail::library_t<decltype(taken)>;
      if constexpr (sizeof(In) > 1) detail::blas::gemm(in, ta, tb, m, n, k, Factor(alpha), a, lda, b, ldb, Factor(beta), c, ldc);
      else detail::blas::gemm_batch(in, ta, tb, m, n, k, Factor(alpha), a, lda, 0, b, ldb, 0, Factor(beta), c, ldc, ldc * n, 1);
    };
    const auto factor = [&](const void *address) { return detail::factor(h, (const decltype(given) *)address); };
    return detail::call_blas(h, product, op_a, op_b, m, n, k, factor(alpha), (const In *)a, lda, (const In *)b, ldb, factor(beta),
                             (decltype(output) *)c, ldc);
  };
  const auto has = [&](data_type input, data_type output) { return type_a == input && type_b == input && type_c == output; };
  const sycl::half half{};
  if (has(real32, real32)) return run(0.f, 0.f, 0.f, 0.f);
  if (has(real64, real64)) return run(0., 0., 0., 0.);
  if (has(complex32, complex32)) return run(float2{}, float2{}, float2{}, float2{});
  if (has(complex64, complex64)) return run(double2{}, double2{}, double2{}, double2{});
  if (has(real16, real16)) return precision == compute16 || precision == real16 ? run(half, half, half, half) : run(half, half, 0.f, half);
  if (has(real16, real32)) return run(half, 0.f, 0.f, 0.f);
  if (has(brain16, real32)) return run(detail::mkl::bfloat16{}, 0.f, 0.f, 0.f);
  if (has(integer8, integer32)) return run(int8_t{}, 0, 0, 0.f);
  if (has(integer8, real32)) return run(int8_t{}, 0.f, 0.f, 0.f);
  detail::stop("The maths library refused a call", "it has no matrix product of these types");
}

namespace detail {

// The library has no dot product of 16-bit numbers. This one sums in float, as the original did.
template <class T> blas_status dot_in_float(blas_handle h, int n, const T *x, int dx, const T *y, int dy, T *result) {
  const auto dot = [=](sycl::queue &in, float *sum) {
    return in.parallel_for(sycl::range<1>(std::max(n, 0)), sycl::reduction(sum, sycl::plus<>()), [=](sycl::id<1> id, auto &total) {
      const auto at = [&](int64_t step) { return (int64_t(id[0]) - (step < 0 ? n - 1 : 0)) * step; };
      total += float(x[at(dx)]) * float(y[at(dy)]);
    });
  };
  return call_for_result<float>(h, result, [](float sum) { return T(sum); }, dot);
}

}  // namespace detail

template <class = void>
blas_status blas_dot_typed(blas_handle h, int n, const void *x, data_type type, int dx, const void *y, data_type type_y, int dy, void *result,
                           data_type type_result, data_type) {
#define PW_DOT(name, T, routine) if (type == name) return routine(h, n, (const T *)x, dx, (const T *)y, dy, (T *)result);
  if (type_y != type || type_result != type) return blas_not_supported;
  PW_DOT(real32, float, blas_dot) PW_DOT(real64, double, blas_dot) PW_DOT(complex32, float2, blas_dotu) PW_DOT(complex64, double2, blas_dotu)
  PW_DOT(real16, sycl::half, detail::dot_in_float) PW_DOT(brain16, bfloat16, detail::dot_in_float)
  return blas_not_supported;
#undef PW_DOT
}

#undef PW_SHAPE
#undef PW_PLACE
#undef PW_NORM
#undef PW_PRODUCT
#undef PW_BETA
#undef PW_ALPHA
#undef PW_RESULT
#undef PW_CALL
#undef PW_ROUTINE

}  // namespace pw
