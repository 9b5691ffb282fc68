// Reductions and scans over a work-group. SYCL's group algorithms do the work for numbers and SYCL's own operators;
// any other type or operator goes through local memory, in order, so it need not commute.
#pragma once
#include "local_memory.hpp"

namespace pw {

// Accepted and not needed: SYCL picks the method.
enum group_method { any_group_method };

namespace detail {

inline unsigned group_rank() { return this_item().get_local_linear_id(); }
inline unsigned group_size() { return unsigned(this_item().get_group().get_local_linear_range()); }
inline void group_wait() { sycl::group_barrier(this_item().get_group()); }

// Bytes, so that it may be a member of a union.
template <class T, int Count> struct cells {
  alignas(T) unsigned char bytes[sizeof(T) * Count];
  T &operator[](unsigned at) { return reinterpret_cast<T *>(bytes)[at]; }
};

// Every operation ends at a barrier, so the storage is free again when it returns.
template <class Storage> struct collective {
  using TempStorage = Storage;
  collective(TempStorage &storage) : storage(storage) {}
  collective() : storage(local_memory<TempStorage>([] {})) {}

protected:
  TempStorage &storage;
};

template <class T, class Operator> constexpr bool is_built_in = false;
template <class T> constexpr bool is_built_in<T, sycl::plus<>> = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <class T> constexpr bool is_built_in<T, sycl::minimum<>> = is_built_in<T, sycl::plus<>>;
template <class T> constexpr bool is_built_in<T, sycl::maximum<>> = is_built_in<T, sycl::plus<>>;

template <class T, int Count, class Operator> T fold(const T (&items)[Count], Operator combine) {
  T total = items[0];
  for (int at = 1; at < Count; at++) total = combine(total, items[at]);
  return total;
}

}  // namespace detail

template <class T, int X, group_method = any_group_method, int Y = 1, int Z = 1, int = 0>
struct group_reduce : detail::collective<detail::cells<T, X * Y * Z>> {
  using detail::collective<detail::cells<T, X * Y * Z>>::collective;

  template <class Operator> T Reduce(T value, Operator combine, int valid = X * Y * Z) {
    const unsigned rank = detail::group_rank(), count = sycl::min(unsigned(valid), detail::group_size());
    if constexpr (detail::is_built_in<T, Operator>) {
      if (rank >= count) value = sycl::known_identity_v<Operator, T>;
      value = sycl::reduce_over_group(this_item().get_group(), value, combine);
    } else {
      auto &cells = this->storage;
      if (rank < count) cells[rank] = value;
      for (unsigned step = 1; step < X * Y * Z; step *= 2) {
        detail::group_wait();
        if (rank % (2 * step) == 0 && rank + step < count) cells[rank] = combine(cells[rank], cells[rank + step]);
      }
      detail::group_wait();
      value = cells[0];
    }
    detail::group_wait();
    return value;
  }

  template <int Count, class Operator> T Reduce(const T (&items)[Count], Operator combine) {
    return Reduce(detail::fold(items, combine), combine);
  }
  T Sum(T value, int valid = X * Y * Z) { return Reduce(value, sycl::plus<>(), valid); }
  template <int Count> T Sum(const T (&items)[Count]) { return Reduce(items, sycl::plus<>()); }
};

// After its operator, a scan takes either a variable for the group's total, or a function that is given the total
// and returns what precedes the group.
template <class T, int X, group_method = any_group_method, int Y = 1, int Z = 1, int = 0>
struct group_scan : detail::collective<detail::cells<T, X * Y * Z>> {
  using detail::collective<detail::cells<T, X * Y * Z>>::collective;

  template <class Input, class Output, class Operator, class... Last>
  void InclusiveScan(const Input &input, Output &output, Operator combine, Last &...last) {
    scan<true>(input, output, combine, nullptr, last...);
  }
  template <class Input, class Output, class Operator, class... Last>
  void ExclusiveScan(const Input &input, Output &output, T first, Operator combine, Last &...last) {
    scan<false>(input, output, combine, &first, last...);
  }
  template <class Input, class Output, class Operator, class Prefix, class = std::invoke_result_t<Operator, T, T>>
  void ExclusiveScan(const Input &input, Output &output, Operator combine, Prefix &prefix) {
    scan<false>(input, output, combine, nullptr, prefix);
  }
  template <class Input, class Output, class... Last> void InclusiveSum(const Input &input, Output &output, Last &...last) {
    InclusiveScan(input, output, sycl::plus<>(), last...);
  }
  template <class Input, class Output, class... Last> void ExclusiveSum(const Input &input, Output &output, Last &...last) {
    ExclusiveScan(input, output, T{}, sycl::plus<>(), last...);
  }

private:
  // What precedes this work-item's items, if anything does, and the total.
  struct partial { T before, total; bool has_before; };

  template <class Operator> partial scan_group(T value, Operator combine) {
    const unsigned rank = detail::group_rank(), last = detail::group_size() - 1;
    auto &cells = this->storage;
    if constexpr (detail::is_built_in<T, Operator>) {
      cells[rank] = sycl::inclusive_scan_over_group(this_item().get_group(), value, combine);
    } else {
      cells[rank] = value;
      for (unsigned step = 1; step < X * Y * Z; step *= 2) {
        detail::group_wait();
        if (rank >= step) value = combine(cells[rank - step], value);
        detail::group_wait();
        cells[rank] = value;
      }
    }
    detail::group_wait();
    const partial found{cells[rank ? rank - 1 : 0], cells[last], rank > 0};
    detail::group_wait();
    return found;
  }

  template <class Last> void finish(const T &total, T &, const T *&, Last &last, std::true_type) { last = total; }
  template <class Last> void finish(const T &total, T &prefix, const T *&first, Last &last, std::false_type) {
    // The first 32 call it, and the answer to the very first counts.
    const unsigned rank = detail::group_rank();
    if (rank < sub_group_size) prefix = last(total);
    if (rank == 0) this->storage[0] = prefix;
    detail::group_wait();
    prefix = this->storage[0], first = &prefix;
    detail::group_wait();
  }

  template <bool IsInclusive, int Count, class Operator, class... Last>
  void scan(const T (&input)[Count], T (&output)[Count], Operator combine, const T *first, Last &...last) {
    partial found = scan_group(detail::fold(input, combine), combine);
    T prefix = found.total;
    (finish(found.total, prefix, first, last, std::is_same<Last, T>()), ...);
    if (first) found.before = found.has_before ? T(combine(*first, found.before)) : *first;
    for (int at = 0; at < Count; at++) {
      const T through = at > 0 || found.has_before || first ? T(combine(found.before, input[at])) : input[at];
      output[at] = IsInclusive ? through : found.before;
      found.before = through;
    }
  }

  template <bool IsInclusive, class Operator, class... Last>
  void scan(T input, T &output, Operator combine, const T *first, Last &...last) {
    T items[] = {input};
    scan<IsInclusive>(items, items, combine, first, last...);
    output = items[0];
  }
};

}  // namespace pw
