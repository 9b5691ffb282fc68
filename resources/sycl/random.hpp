// Fills device memory with random numbers from oneMKL's or oneMath's Philox generator.
#pragma once
#include "math_library.hpp"
#include "random_status.hpp"

#include <oneapi/mkl/rng.hpp>

namespace pw {

// Each of the original's pseudo-random generators becomes the same one.
enum random_kind { random_default = 100, random_xorwow, random_mrg32k3a = 121, random_mtgp32 = 141, random_mt19937, random_philox = 161 };

struct random_source {
  uint64_t seed = 0, offset = 0;
  queue_ptr target = default_queue;
};
using random_generator = random_source *;

inline random_status random_create(random_generator *generator, random_kind) { return *generator = new random_source, random_success; }
inline random_status random_destroy(random_generator generator) { return delete generator, random_success; }
inline random_status random_set_queue(random_generator generator, queue_ptr target) { return generator->target = target, random_success; }
inline random_status random_set_seed(random_generator generator, uint64_t seed) { return generator->seed = seed, random_success; }
inline random_status random_set_offset(random_generator generator, uint64_t offset) { return generator->offset = offset, random_success; }

namespace detail {

template <class Distribution, class T> random_status generate(random_generator generator, Distribution distribution, T *values, size_t count) {
  constexpr uint64_t most_words_for_a_value = 4;
  if (count == 0) return random_success;
  call_library(generator->target, [=, source = *generator](sycl::queue &in) {
    mkl::rng::philox4x32x10 engine(in, source.seed);
    mkl::rng::skip_ahead(engine, source.offset * most_words_for_a_value);
    mkl::rng::generate(distribution, engine, count, values).wait();
  });
  return generator->offset += count, random_success;
}

}  // namespace detail

template <class = void> random_status generate_bits(random_generator generator, unsigned *values, size_t count) {
  return detail::generate(generator, detail::mkl::rng::bits<uint32_t>(), values, count);
}
// Never 0, of which programs take the logarithm.
template <class T> random_status generate_uniform(random_generator generator, T *values, size_t count) {
  return detail::generate(generator, detail::mkl::rng::uniform<T, detail::mkl::rng::uniform_method::accurate>(T(0x1p-33), 1), values, count);
}
template <class T> random_status generate_normal(random_generator generator, T *values, size_t count, T mean, T deviation) {
  return detail::generate(generator, detail::mkl::rng::gaussian<T>(mean, deviation), values, count);
}
template <class T> random_status generate_log_normal(random_generator generator, T *values, size_t count, T mean, T deviation) {
  return detail::generate(generator, detail::mkl::rng::lognormal<T>(mean, deviation), values, count);
}

}  // namespace pw
