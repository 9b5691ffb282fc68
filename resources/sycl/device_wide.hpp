// Reductions, scans, sorts and selections over device memory, through oneDPL. As in the original, a call with no
// scratch memory only says how much it needs; oneDPL brings its own, so that is one byte.
#pragma once
#include "algorithms.hpp"
#include "sortable_bits.hpp"

namespace pw {

namespace detail {

namespace forms = dpl::detail::native_forms;
using dpl::detail::value_t;

// `work` gets a oneDPL policy and the native form of each iterator.
template <class Work, class... It> error device_wide(void *scratch, size_t &bytes, queue_ptr target, Work work, It... iterators) {
  if (!scratch) return bytes = 1, success;
  return submit(target, [=](sycl::queue &in) { work(oneapi::dpl::execution::make_device_policy(in), dpl::detail::native(iterators)...); });
}

template <class Policy, class Out, class T> void put_result(Policy policy, Out out, T value) {
  oneapi::dpl::fill_n(policy, out, 1, value_t<Out>(value));
}

template <bool IsDescending> struct by_bits {
  int first_bit, end_bit;
  template <class Key> uint64_t bits(Key key) const { return uint64_t(sortable_bits(key)) << (64 - end_bit) >> (64 - end_bit) >> first_bit; }
  template <class Key> bool operator()(Key a, Key b) const { return IsDescending ? bits(b) < bits(a) : bits(a) < bits(b); }
};

template <bool IsDescending, class Key, class... Value>
error radix_sort(void *scratch, size_t &bytes, ptrdiff_t count, by_bits<IsDescending> order, queue_ptr target, const Key *keys,
                 Key *sorted, std::pair<const Value *, Value *>... values) {
  return device_wide(scratch, bytes, target, [=](auto policy) {
    forms::copy(policy, keys, keys + count, sorted), (forms::copy(policy, values.first, values.first + count, values.second), ...);
    const auto sort = [&](auto less) {
      if constexpr (sizeof...(Value) == 0) forms::sort(policy, sorted, sorted + count, less);
      else forms::sort_by_key(policy, sorted, sorted + count, values.second..., less);
    };
    if (order.end_bit - order.first_bit < int(8 * sizeof(Key))) sort(order);
    else sort(std::conditional_t<IsDescending, std::greater<Key>, std::less<Key>>());
  });
}

}  // namespace detail

struct device_reduce {
  template <class It, class Out, class Operator, class T>
  static error Reduce(void *scratch, size_t &bytes, It in, Out out, ptrdiff_t count, Operator combine, T start, queue_ptr target = default_queue) {
    using total = std::decay_t<std::invoke_result_t<Operator &, T, detail::value_t<It>>>;
    return detail::device_wide(scratch, bytes, target, [=](auto policy, auto from, auto to) {
      detail::put_result(policy, to, detail::forms::reduce(policy, from, from + count, total(start), combine));
    }, in, out);
  }

#define PW_REDUCTION(name, operation, start)                                                                         \
  template <class It, class Out, class T = detail::value_t<It>>                                                      \
  static error name(void *scratch, size_t &bytes, It in, Out out, ptrdiff_t count, queue_ptr target = default_queue) { \
    return Reduce(scratch, bytes, in, out, count, operation, start, target);                                         \
  }
  PW_REDUCTION(Sum, std::plus<>(), detail::value_t<Out>())
  PW_REDUCTION(Min, sycl::minimum<T>(), std::numeric_limits<T>::max())
  PW_REDUCTION(Max, sycl::maximum<T>(), std::numeric_limits<T>::lowest())
#undef PW_REDUCTION
};

struct device_scan {
  template <class It, class Out, class Operator>
  static error InclusiveScan(void *scratch, size_t &bytes, It in, Out out, Operator combine, ptrdiff_t count, queue_ptr target = default_queue) {
    return detail::device_wide(scratch, bytes, target, [=](auto policy, auto from, auto to) {
      using total = std::decay_t<std::invoke_result_t<Operator &, detail::value_t<It>, detail::value_t<It>>>;
      detail::forms::transform_inclusive_scan(policy, from, from + count, to, dpl::identity<total>(), combine);
    }, in, out);
  }

  template <class It, class Out, class Operator, class T>
  static error ExclusiveScan(void *scratch, size_t &bytes, It in, Out out, Operator combine, T start, ptrdiff_t count,
                             queue_ptr target = default_queue) {
    using total = std::decay_t<std::invoke_result_t<Operator &, T, detail::value_t<It>>>;
    return detail::device_wide(scratch, bytes, target, [=](auto policy, auto from, auto to) {
      detail::forms::exclusive_scan(policy, from, from + count, to, total(start), combine);
    }, in, out);
  }

  template <class It, class Out> static error InclusiveSum(void *scratch, size_t &bytes, It in, Out out, ptrdiff_t count, queue_ptr target = default_queue) {
    return InclusiveScan(scratch, bytes, in, out, std::plus<>(), count, target);
  }
  template <class It, class Out> static error ExclusiveSum(void *scratch, size_t &bytes, It in, Out out, ptrdiff_t count, queue_ptr target = default_queue) {
    return ExclusiveScan(scratch, bytes, in, out, std::plus<>(), detail::value_t<It>(), count, target);
  }
};

struct device_select {
#define PW_SELECTION(...)                                                                           \
  return detail::device_wide(scratch, bytes, target, [=](auto policy, auto from, auto to, auto counter) { \
    detail::put_result(policy, counter, detail::forms::__VA_ARGS__ - to);                           \
  }, in, out, kept)

  template <class It, class Out, class Kept, class Test>
  static error If(void *scratch, size_t &bytes, It in, Out out, Kept kept, ptrdiff_t count, Test test, queue_ptr target = default_queue) {
    PW_SELECTION(copy_if(policy, from, from + count, to, test));
  }
  template <class It, class Flags, class Out, class Kept>
  static error Flagged(void *scratch, size_t &bytes, It in, Flags flags, Out out, Kept kept, ptrdiff_t count, queue_ptr target = default_queue) {
    PW_SELECTION(copy_if(policy, from, from + count, dpl::detail::native(flags), to, dpl::identity<bool>()));
  }
  template <class It, class Out, class Kept>
  static error Unique(void *scratch, size_t &bytes, It in, Out out, Kept kept, ptrdiff_t count, queue_ptr target = default_queue) {
    PW_SELECTION(unique_copy(policy, from, from + count, to));
  }
#undef PW_SELECTION
};

// A sort of these leaves its result in the one that was not current, and makes that current.
template <class T> struct double_buffer {
  T *d_buffers[2] = {};
  int selector = 0;
  double_buffer() = default;
  double_buffer(T *current, T *alternate) : d_buffers{current, alternate} {}
  T *Current() const { return d_buffers[selector]; }
  T *Alternate() const { return d_buffers[selector ^ 1]; }
};

struct device_radix_sort {
#define PW_BITS ptrdiff_t count, int first_bit = 0, int end_bit = 8 * sizeof(Key), queue_ptr target = default_queue
#define PW_SORTS(suffix, is_descending)                                                                                     \
  template <class Key> static error SortKeys##suffix(void *scratch, size_t &bytes, const Key *keys, Key *sorted, PW_BITS) { \
    return detail::radix_sort<is_descending>(scratch, bytes, count, {first_bit, end_bit}, target, keys, sorted);            \
  }                                                                                                                         \
  template <class Key, class Value>                                                                                         \
  static error SortPairs##suffix(void *scratch, size_t &bytes, const Key *keys, Key *sorted, const Value *values, Value *moved, PW_BITS) { \
    return detail::radix_sort<is_descending>(scratch, bytes, count, {first_bit, end_bit}, target, keys, sorted, std::make_pair(values, moved)); \
  }                                                                                                                         \
  template <class Key> static error SortKeys##suffix(void *scratch, size_t &bytes, double_buffer<Key> &keys, PW_BITS) {     \
    keys.selector ^= scratch != nullptr;                                                                                    \
    return SortKeys##suffix(scratch, bytes, keys.Alternate(), keys.Current(), count, first_bit, end_bit, target);           \
  }                                                                                                                         \
  template <class Key, class Value>                                                                                         \
  static error SortPairs##suffix(void *scratch, size_t &bytes, double_buffer<Key> &keys, double_buffer<Value> &values, PW_BITS) { \
    keys.selector ^= scratch != nullptr, values.selector ^= scratch != nullptr;                                             \
    return SortPairs##suffix(scratch, bytes, keys.Alternate(), keys.Current(), values.Alternate(), values.Current(), count, \
                             first_bit, end_bit, target);                                                                   \
  }
  PW_SORTS(, false)
  PW_SORTS(Descending, true)
#undef PW_SORTS
#undef PW_BITS
};

}  // namespace pw
