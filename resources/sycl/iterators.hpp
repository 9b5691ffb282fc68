// Iterators that know whether they point at the host or the device. Each holds a pointer or one of oneDPL's
// iterators, which is what the algorithms are given.
#pragma once
#if !__has_include(<oneapi/dpl/execution>)
#error "This port needs oneDPL. Use the environment of a oneAPI toolkit, or add oneDPL's include folder to CPATH."
#endif
#include <oneapi/dpl/execution>
#include <oneapi/dpl/iterator>

#include "memory.hpp"

#include <complex>
#include <tuple>

namespace pw::dpl {

using oneapi::dpl::maximum, oneapi::dpl::minimum;
using std::advance, std::distance, std::next, std::prev, std::iterator_traits, std::swap, std::min, std::max;
using std::bit_and, std::bit_or, std::bit_xor, std::logical_and, std::logical_not, std::logical_or;
using std::divides, std::minus, std::modulus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal, std::not_equal_to;
using std::get, std::make_pair, std::make_tuple, std::pair, std::tie, std::tuple, std::tuple_element, std::tuple_size;

template <class T = void> struct identity { T operator()(const T &value) const { return value; } };
template <> struct identity<void> { template <class T> T operator()(const T &value) const { return value; } };
template <class T> struct square { T operator()(const T &value) const { return value * value; } };
template <class A, class Result> struct unary_function { using argument_type = A; using result_type = Result; };
template <class A, class B, class Result> struct binary_function {
  using first_argument_type = A;
  using second_argument_type = B;
  using result_type = Result;
};
template <class It> struct iterator_difference { using type = typename iterator_traits<It>::difference_type; };
template <class It> struct iterator_value { using type = typename iterator_traits<It>::value_type; };

// Counting and constant iterators suit either side. Of several iterators, the last side in this order counts.
enum class side { either, host, device };

template <class Native, side Side> class iterator;
template <class T> using device_ptr = iterator<T *, side::device>;

namespace detail {

template <class T> constexpr side side_of = side::host;
template <class Native, side Side> constexpr side side_of<iterator<Native, Side>> = Side;
template <class... It> constexpr side side_among = std::max({side::either, side_of<It>...});

template <class T> T native(const T &value) { return value; }
template <class Native, side Side> Native native(const iterator<Native, Side> &from) { return from.get(); }
template <class It> using native_t = decltype(detail::native(std::declval<It>()));
template <class It> using value_t = typename iterator_traits<It>::value_type;

// oneDPL calls functions through const objects.
template <class Function> struct callable {
  callable() = default;
  callable(Function function) : function(function) {}
  template <class... A> auto operator()(A &&...arguments) const -> std::invoke_result_t<Function &, A...> {
    Function own = function;
    return own(std::forward<A>(arguments)...);
  }
  Function function;
};

template <class T> struct constant {
  T value;
  T operator()(ptrdiff_t) const { return value; }
};
template <class T> using repeating = oneapi::dpl::transform_iterator<oneapi::dpl::counting_iterator<ptrdiff_t>, constant<T>>;

// A native iterator from the arguments of a constructor.
template <class Native> struct builder {
  template <class... A> static Native build(A... arguments) { return Native(detail::native(arguments)...); }
};
template <class T> struct builder<repeating<T>> {
  static repeating<T> build(T value, ptrdiff_t index = 0) { return {oneapi::dpl::counting_iterator<ptrdiff_t>(index), {value}}; }
};
template <class... Native> struct builder<oneapi::dpl::zip_iterator<Native...>> {
  template <class... It> static auto build(const tuple<It...> &parts) {
    return std::apply([](auto... part) { return oneapi::dpl::zip_iterator<Native...>(detail::native(part)...); }, parts);
  }
};

template <class Parts> struct zipped;
template <class... It> struct zipped<tuple<It...>> {
  using type = iterator<oneapi::dpl::zip_iterator<native_t<It>...>, side_among<It...>>;
};

inline void copy_bytes(const void *to, const void *from, size_t bytes) {
#ifdef __SYCL_DEVICE_ONLY__
  __builtin_memcpy(const_cast<void *>(to), from, bytes);
#else
  pw::memcpy(const_cast<void *>(to), from, bytes);
#endif
}

}  // namespace detail

// An element in device memory. On the host, each read or write of it is a copy.
template <class T> class device_reference {
  using value_type = std::remove_const_t<T>;
  T *address;

public:
  explicit device_reference(T *address) : address(address) {}
  device_reference(const device_reference &) = default;
  device_ptr<T> operator&() const { return device_ptr<T>(address); }

  operator value_type() const {
    alignas(T) unsigned char bytes[sizeof(T)];
    detail::copy_bytes(bytes, address, sizeof(T));
    return *reinterpret_cast<value_type *>(bytes);
  }
  device_reference operator=(const value_type &value) const { return detail::copy_bytes(address, &value, sizeof(T)), *this; }
  device_reference operator=(const device_reference &other) const { return *this = value_type(other); }
  device_reference operator++() const { return *this += 1; }
  device_reference operator--() const { return *this -= 1; }
  value_type operator++(int) const { const value_type old = *this; return *this = old + 1, old; }
  value_type operator--(int) const { const value_type old = *this; return *this = old - 1, old; }

#define PW_UPDATE(op) \
  device_reference operator op(const value_type &other) const { value_type own = *this; return *this = (own op other); }
  PW_UPDATE(+=) PW_UPDATE(-=) PW_UPDATE(*=) PW_UPDATE(/=) PW_UPDATE(%=) PW_UPDATE(&=) PW_UPDATE(|=) PW_UPDATE(^=)
#undef PW_UPDATE
};

template <class Native, side Side> class iterator {
  Native at{};
  static constexpr bool is_pointer = std::is_pointer_v<Native>;

public:
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = ptrdiff_t;
  using value_type = detail::value_t<Native>;
  using pointer = Native;
  using reference = std::conditional_t<is_pointer, device_reference<std::remove_pointer_t<Native>>,
                                       std::conditional_t<Side == side::device, value_type, typename iterator_traits<Native>::reference>>;

  iterator() = default;
  iterator(std::nullptr_t) {}
  explicit iterator(Native at) : at(at) {}
  template <class Other, class = std::enable_if_t<is_pointer && std::is_convertible_v<Other *, Native>>>
  iterator(device_ptr<Other> other) : at(other.get()) {}
  template <class... A, bool IsBuilt = !is_pointer, class = std::enable_if_t<IsBuilt>>
  explicit iterator(A... arguments) : at(detail::builder<Native>::build(arguments...)) {}

  Native get() const { return at; }
  explicit operator bool() const { return at; }
  reference operator[](ptrdiff_t index) const { return *(*this + index); }
  reference operator*() const {
    if constexpr (is_pointer) return reference(at);
    else if constexpr (Side != side::device) return *at;
    else {
      value_type *slot, value;
      pw::malloc_device(&slot, sizeof value);
      get_queue().single_task([slot, from = at] { *slot = *from; });
      pw::memcpy(&value, slot, sizeof value), pw::free(slot);
      return value;
    }
  }

  iterator &operator+=(ptrdiff_t step) { return at += step, *this; }
  iterator &operator-=(ptrdiff_t step) { return *this += -step; }
  iterator &operator++() { return *this += 1; }
  iterator &operator--() { return *this -= 1; }
  iterator operator++(int) { return (*this += 1) - 1; }
  iterator operator--(int) { return (*this -= 1) + 1; }
  friend iterator operator+(iterator from, ptrdiff_t step) { return from += step; }
  friend iterator operator+(ptrdiff_t step, iterator from) { return from += step; }
  friend iterator operator-(iterator from, ptrdiff_t step) { return from -= step; }
#define PW_COMPARE(op) \
  template <class Other> auto operator op(const iterator<Other, Side> &other) const { return at op other.get(); }
  PW_COMPARE(-) PW_COMPARE(==) PW_COMPARE(!=) PW_COMPARE(<) PW_COMPARE(>) PW_COMPARE(<=) PW_COMPARE(>=)
#undef PW_COMPARE
};

template <class T> using counting_iterator = iterator<oneapi::dpl::counting_iterator<T>, side::either>;
template <class T> using constant_iterator = iterator<detail::repeating<T>, side::either>;
template <class = void> using discard_iterator = iterator<oneapi::dpl::discard_iterator, side::either>;
template <class It> using reverse_iterator = iterator<std::reverse_iterator<detail::native_t<It>>, detail::side_of<It>>;
template <class Parts> using zip_iterator = typename detail::zipped<Parts>::type;
template <class Function, class It>
using transform_iterator = iterator<oneapi::dpl::transform_iterator<detail::native_t<It>, detail::callable<Function>>, detail::side_of<It>>;
template <class It, class Map>
using permutation_iterator =
    iterator<oneapi::dpl::permutation_iterator<detail::native_t<It>, detail::native_t<Map>>, detail::side_among<It, Map>>;

template <class T> auto make_counting_iterator(T first) { return counting_iterator<T>(first); }
template <class T> auto make_constant_iterator(T value) { return constant_iterator<T>(value); }
inline auto make_discard_iterator(ptrdiff_t index = 0) { return discard_iterator<>(index); }
template <class It> auto make_reverse_iterator(It end) { return reverse_iterator<It>(end); }
template <class... It> auto make_zip_iterator(const tuple<It...> &parts) { return zip_iterator<tuple<It...>>(parts); }
template <class... It> auto make_zip_iterator(It... parts) { return zip_iterator<tuple<It...>>(std::make_tuple(parts...)); }
template <class Function, class It> auto make_transform_iterator(It at, Function f) { return transform_iterator<Function, It>(at, f); }
template <class It, class Map> auto make_permutation_iterator(It at, Map map) { return permutation_iterator<It, Map>(at, map); }

template <class T> device_ptr<T> device_pointer_cast(T *address) { return device_ptr<T>(address); }
template <class T> device_ptr<T> device_pointer_cast(device_ptr<T> address) { return address; }
template <class T> T *raw_pointer_cast(T *address) { return address; }
template <class T> T *raw_pointer_cast(device_ptr<T> address) { return address.get(); }

template <class T> device_ptr<T> device_malloc(size_t count) {
  T *address;
  if (pw::malloc_device(&address, count * sizeof(T)) != success) throw std::bad_alloc();
  return device_ptr<T>(address);
}
template <class T> void device_free(device_ptr<T> address) { pw::free(address.get()); }

}  // namespace pw::dpl
