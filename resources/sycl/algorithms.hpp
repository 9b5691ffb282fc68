// oneDPL's algorithms. They run where a leading policy says, or else where their iterators point, and wait for
// the result. They need oneDPL 2022.7 or later, which is only headers.
#pragma once
#include "iterators.hpp"

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/numeric>

namespace pw::dpl {

struct device_policy {
  queue_ptr target = default_queue;
  device_policy on(queue_ptr other) const { return {other}; }
};
struct host_policy {};
constexpr device_policy device;
constexpr host_policy host, seq;

namespace detail {

namespace one = oneapi::dpl;

template <class T, class = void> constexpr bool is_iterator = false;
template <class T> constexpr bool is_iterator<T, std::void_t<value_t<T>>> = true;
template <class T> constexpr bool is_policy = std::is_same_v<T, device_policy> || std::is_same_v<T, host_policy>;
template <class... A> constexpr bool is_on_host = ((is_iterator<A> && side_of<A> == side::host) || ...);
template <class It> using if_iterator = std::enable_if_t<is_iterator<It>>;

// oneDPL has faster ways for the operators that it recognises.
template <class T> constexpr bool is_plain = !std::is_class_v<T> || is_iterator<T>;
template <class T> constexpr bool is_plain<less<T>> = true;
template <class T> constexpr bool is_plain<greater<T>> = true;
template <class T> constexpr bool is_plain<plus<T>> = true;
template <class T> std::conditional_t<is_plain<T>, T, callable<T>> call(T argument) { return argument; }

inline auto native_policy(host_policy) { return one::execution::seq; }
inline auto native_policy(device_policy policy) {
  if (pw::detail::resolve(policy.target).recording) pw::detail::stop("An algorithm cannot be recorded", "it waits for its result");
  return one::execution::make_device_policy(get_queue(policy.target));
}

// Gives an iterator that an algorithm returned the type of the last argument that it may have come from.
template <class Result> Result raise(Result result, tuple<> *) { return result; }
template <class Result, class First, class... Rest> auto raise(Result result, tuple<First, Rest...> *) {
  constexpr bool is_later = (std::is_same_v<native_t<Rest>, Result> || ...);
  if constexpr (!is_later && std::is_same_v<native_t<First>, Result>) return First(result);
  else return detail::raise(result, (tuple<Rest...> *)nullptr);
}
template <class Result, class Other, class First, class... Rest> auto raise(pair<Result, Other> result, tuple<First, Rest...> *types) {
  if constexpr (!is_iterator<Result>) return result;
  else return std::make_pair(detail::raise(result.first, types), detail::raise(result.second, types));
}

template <class Algorithm, class First, class... A> auto dispatch(Algorithm algorithm, First first, A... arguments) {
  if constexpr (!is_policy<First>) {
    using policy = std::conditional_t<is_on_host<First, A...>, host_policy, device_policy>;
    static_assert(!is_on_host<First, A...> || side_among<First, A...> != side::device, "These iterators mix host and device.");
    return detail::dispatch(algorithm, policy(), first, arguments...);
  } else {
    const auto run = [&] { return algorithm(native_policy(first), detail::native(arguments)...); };
    if constexpr (std::is_void_v<decltype(run())>) run();
    else return detail::raise(run(), (tuple<A...> *)nullptr);
  }
}

// What follows takes a native policy and native iterators.
namespace native_forms {

#define PW_SAME(name, as) template <class P, class... A> auto name(P p, A... a) { return one::as(p, detail::call(a)...); }
#define PW_WITH_VALUE(name) template <class P, class... A> auto name(P p, A... a) { return one::name(p, a...); }
#define PW_SAME_NAME(name) PW_SAME(name, name)
#define PW_PLAIN_ALGORITHMS(X)                                                                                         \
  X(adjacent_difference) X(all_of) X(any_of) X(count_if) X(equal) X(find_if) X(find_if_not) X(for_each) X(for_each_n)  \
  X(inclusive_scan) X(is_sorted) X(max_element) X(merge) X(min_element) X(minmax_element) X(mismatch) X(none_of)       \
  X(partition) X(remove_copy_if) X(reverse) X(reverse_copy) X(set_difference) X(set_intersection) X(set_union)         \
  X(stable_partition) X(stable_sort) X(stable_sort_by_key) X(swap_ranges) X(transform) X(unique) X(unique_copy)
#define PW_VALUE_ALGORITHMS(X) X(count) X(fill) X(fill_n) X(find) X(remove) X(remove_copy) X(replace)

PW_PLAIN_ALGORITHMS(PW_SAME_NAME)
PW_VALUE_ALGORITHMS(PW_WITH_VALUE)
// The original's sorts were stable too.
PW_SAME(sort, stable_sort)
PW_SAME(sort_by_key, stable_sort_by_key)
PW_SAME(reduce_by_key, reduce_by_segment)
PW_SAME(inclusive_scan_by_key, inclusive_scan_by_segment)

template <class It> auto indices(It first, It last) {
  return std::make_pair(one::counting_iterator<ptrdiff_t>(0), one::counting_iterator<ptrdiff_t>(last - first));
}

template <class P, class It, class Out> auto copy(P p, It first, It last, Out out) { return one::copy(p, first, last, out); }

template <class P, class It, class T = value_t<It>, class Op = plus<T>> T reduce(P p, It first, It last, T start = T(), Op op = Op()) {
  return one::reduce(p, first, last, start, call(op));
}
template <class P, class It, class F, class T, class Op> T transform_reduce(P p, It first, It last, F f, T start, Op op) {
  return one::transform_reduce(p, first, last, start, call(op), call(f));
}
template <class P, class It, class Other, class T, class Add = plus<T>, class Times = multiplies<T>>
T inner_product(P p, It first, It last, Other other, T start, Add add = Add(), Times times = Times()) {
  return one::transform_reduce(p, first, last, other, start, call(add), call(times));
}

template <class P, class It, class Out, class T = value_t<It>, class Op = plus<>>
Out exclusive_scan(P p, It first, It last, Out out, T start = T(), Op op = Op()) {
  return one::exclusive_scan(p, first, last, out, start, call(op));
}
template <class P, class It, class Out, class F, class Op> Out transform_inclusive_scan(P p, It first, It last, Out out, F f, Op op) {
  return one::transform_inclusive_scan(p, first, last, out, call(op), call(f));
}
template <class P, class It, class Out, class F, class T, class Op>
Out transform_exclusive_scan(P p, It first, It last, Out out, F f, T start, Op op) {
  return one::transform_exclusive_scan(p, first, last, out, start, call(op), call(f));
}
template <class P, class Keys, class It, class Out, class T = value_t<It>, class... Op>
Out exclusive_scan_by_key(P p, Keys first, Keys last, It values, Out out, T start = T(), Op... op) {
  return one::exclusive_scan_by_segment(p, first, last, values, out, start, call(op)...);
}

template <class P, class It, class F> void tabulate(P p, It first, It last, F f) {
  const auto [from, to] = indices(first, last);
  one::transform(p, from, to, first, call(f));
}
template <class P, class It, class T = value_t<It>> void sequence(P p, It first, It last, T start = T(0), T step = T(1)) {
  native_forms::tabulate(p, first, last, [=](ptrdiff_t at) { return T(start + step * T(at)); });
}
template <class P, class Map, class It, class Out> Out gather(P p, Map first, Map last, It in, Out out) {
  const auto from = one::make_permutation_iterator(in, first);
  return one::copy(p, from, from + (last - first), out);
}
template <class P, class It, class Map, class Out> void scatter(P p, It first, It last, Map map, Out out) {
  one::copy(p, first, last, one::make_permutation_iterator(out, map));
}
template <class P, class It, class Test, class T> void replace_if(P p, It first, It last, Test test, T value) {
  one::replace_if(p, first, last, call(test), value);
}

// The forms with a stencil test it in place of the element.
template <class Test> auto of_stencil(Test test) {
  return [test = call(test)](auto row) -> bool { return test(std::get<1>(row)); };
}
template <class P, class It, class Out, class Test> Out copy_if(P p, It first, It last, Out out, Test test) {
  return one::copy_if(p, first, last, out, call(test));
}
template <class P, class It, class Stencil, class Out, class Test> Out copy_if(P p, It first, It last, Stencil stencil, Out out, Test test) {
  const auto from = one::make_zip_iterator(first, stencil);
  const auto to = one::make_zip_iterator(out, one::discard_iterator());
  return out + (one::copy_if(p, from, from + (last - first), to, of_stencil(test)) - to);
}
template <class P, class It, class Stencil, class Test, class T> void replace_if(P p, It first, It last, Stencil stencil, Test test, T value) {
  const auto from = one::make_zip_iterator(first, stencil);
  one::for_each(p, from, from + (last - first), [value, holds = of_stencil(test)](auto row) {
    if (holds(row)) std::get<0>(row) = value;
  });
}
template <class P, class It, class Test> It remove_if(P p, It first, It last, Test test) { return one::remove_if(p, first, last, call(test)); }

template <class P, class Keys, class It, class Same = equal_to<>> pair<Keys, It> unique_by_key(P p, Keys first, Keys last, It values, Same same = Same()) {
  const auto from = one::make_zip_iterator(first, values);
  const auto by_key = [same = call(same)](auto a, auto b) -> bool { return same(std::get<0>(a), std::get<0>(b)); };
  const auto kept = one::unique(p, from, from + (last - first), by_key) - from;
  return {first + kept, values + kept};
}

// Searches for many values at once, or for one.
#define PW_SEARCH(name)                                                                                     \
  template <class P, class It, class Values, class Out, class = if_iterator<Out>, class... Less>            \
  Out name(P p, It first, It last, Values from, Values to, Out out, Less... less) {                         \
    return one::name(p, first, last, from, to, out, call(less)...);                                         \
  }
PW_SEARCH(lower_bound)
PW_SEARCH(upper_bound)
PW_SEARCH(binary_search)
template <class P, class It, class T, class Less = less<>> It lower_bound(P p, It first, It last, T value, Less less = Less()) {
  return first + one::count_if(p, first, last, [value, less = call(less)](value_t<It> x) -> bool { return less(x, value); });
}
template <class P, class It, class T, class Less = less<>> It upper_bound(P p, It first, It last, T value, Less less = Less()) {
  return first + one::count_if(p, first, last, [value, less = call(less)](value_t<It> x) -> bool { return !less(value, x); });
}
template <class P, class It, class T, class Less = less<>> bool binary_search(P p, It first, It last, T value, Less less = Less()) {
  return native_forms::lower_bound(p, first, last, value, less) != native_forms::upper_bound(p, first, last, value, less);
}

}  // namespace native_forms
}  // namespace detail

#define PW_ALGORITHM(name)                                                                               \
  template <class... A> auto name(A... arguments) {                                                      \
    return detail::dispatch([](auto... a) { return detail::native_forms::name(a...); }, arguments...);   \
  }
PW_PLAIN_ALGORITHMS(PW_ALGORITHM)
PW_VALUE_ALGORITHMS(PW_ALGORITHM)
PW_ALGORITHM(sort) PW_ALGORITHM(sort_by_key) PW_ALGORITHM(reduce_by_key) PW_ALGORITHM(inclusive_scan_by_key)
PW_ALGORITHM(reduce) PW_ALGORITHM(transform_reduce) PW_ALGORITHM(inner_product) PW_ALGORITHM(exclusive_scan)
PW_ALGORITHM(transform_inclusive_scan) PW_ALGORITHM(transform_exclusive_scan) PW_ALGORITHM(exclusive_scan_by_key)
PW_ALGORITHM(tabulate) PW_ALGORITHM(sequence) PW_ALGORITHM(gather) PW_ALGORITHM(scatter) PW_ALGORITHM(replace_if)
PW_ALGORITHM(copy_if) PW_ALGORITHM(remove_if) PW_ALGORITHM(unique_by_key) PW_ALGORITHM(lower_bound)
PW_ALGORITHM(upper_bound) PW_ALGORITHM(binary_search)

template <class Policy, class It, class Out> Out copy(Policy policy, It first, It last, Out out) {
  return detail::dispatch([](auto... a) { return detail::native_forms::copy(a...); }, policy, first, last, out);
}

namespace detail {
template <class It, class T>
constexpr bool is_array_of = std::is_same_v<native_t<It>, T *> || std::is_same_v<native_t<It>, const T *> ||
                             (!std::is_same_v<T, bool> && (std::is_same_v<It, typename std::vector<T>::iterator> ||
                                                           std::is_same_v<It, typename std::vector<T>::const_iterator>));
}

// Also copies between host and device, through arrays where either end is anything else.
template <class It, class Out> Out copy(It first, It last, Out out) {
  using T = detail::value_t<It>;
  const ptrdiff_t count = std::distance(first, last);
  if constexpr (!detail::is_on_host<It, Out>) return dpl::copy(device, first, last, out);
  else if constexpr (detail::side_among<It, Out> != side::device) return std::copy(first, last, out);
  else if constexpr (detail::is_array_of<It, T> && detail::is_array_of<Out, T>) {
    if (count > 0) pw::memcpy(&*detail::native(out), &*detail::native(first), count * sizeof(T));
    return out + count;
  } else if constexpr (detail::side_of<std::conditional_t<detail::is_array_of<It, T>, Out, It>> == side::host) {
    const std::unique_ptr<T[]> staged(new T[count]);
    return dpl::copy(staged.get(), dpl::copy(first, last, staged.get()), out);
  } else {
    const auto staged = device_malloc<T>(count);
    out = dpl::copy(staged, dpl::copy(first, last, staged), out);
    return device_free(staged), out;
  }
}

template <class It, class Size, class Out> Out copy_n(It first, Size count, Out out) { return dpl::copy(first, first + count, out); }
template <class Policy, class It, class Size, class Out> Out copy_n(Policy policy, It first, Size count, Out out) {
  return dpl::copy(policy, first, first + count, out);
}

#undef PW_ALGORITHM
#undef PW_SEARCH
#undef PW_VALUE_ALGORITHMS
#undef PW_PLAIN_ALGORITHMS
#undef PW_SAME_NAME
#undef PW_WITH_VALUE
#undef PW_SAME

}  // namespace pw::dpl
