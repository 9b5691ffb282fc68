// What the headers that call oneMKL or oneMath share.
#pragma once
#include "memory.hpp"
#include "vectors.hpp"

#if !__has_include(<oneapi/mkl/exceptions.hpp>)
#error "This port needs oneMKL or oneMath. Use the environment of a oneAPI toolkit, or add the library to CPATH and LIBRARY_PATH."
#endif
#include <oneapi/mkl/exceptions.hpp>

#include <complex>

namespace pw::detail {

namespace mkl = oneapi::mkl;

template <class T> struct library_type { using type = T; };
template <class T, size_t Alignment> struct library_type<vector<T, 2, Alignment>> { using type = std::complex<T>; };
template <class T> struct library_type<const T> { using type = const typename library_type<T>::type; };
template <class T> struct library_type<T *> { using type = typename library_type<T>::type *; };
template <class T> using library_t = typename library_type<T>::type;

// Whatever the library cannot do, the original could. A program that ignores the status would print a wrong answer.
template <class Work> void call_library(queue_ptr target, Work work) {
  submit(target, [=](sycl::queue &in) {
    try {
      work(in);
    } catch (const mkl::exception &fault) {
      stop("The maths library refused a call", fault.what());
    }
  });
}

}  // namespace pw::detail
