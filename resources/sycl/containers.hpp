// Vectors in device memory and on the host, each of which can be made from the other.
#pragma once
#include "algorithms.hpp"

namespace pw::dpl {

template <class T> class device_vector {
  device_ptr<T> first;
  size_t count = 0, room = 0;

public:
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;

  device_vector() = default;
  explicit device_vector(size_t size, const T &value = T()) { resize(size, value); }
  template <class It, class = detail::if_iterator<It>> device_vector(It from, It to) { assign(from, to); }
  device_vector(std::initializer_list<T> values) : device_vector(values.begin(), values.end()) {}
  device_vector(const device_vector &other) : device_vector(other.begin(), other.end()) {}
  device_vector(device_vector &&other) noexcept { swap(other); }
  template <class U> device_vector(const device_vector<U> &other) : device_vector(other.begin(), other.end()) {}
  template <class U, class A> device_vector(const std::vector<U, A> &other) : device_vector(other.begin(), other.end()) {}
  ~device_vector() { if (first) device_free(first); }

  // Assignment keeps the memory where it fits, since programs hold raw pointers into it.
  device_vector &operator=(const device_vector &other) { if (this != &other) assign(other.begin(), other.end()); return *this; }
  template <class U, class A> device_vector &operator=(const std::vector<U, A> &other) { return assign(other.begin(), other.end()), *this; }
  device_vector &operator=(device_vector &&other) noexcept { return swap(other), other.clear(), *this; }

  size_t size() const { return count; }
  size_t capacity() const { return room; }
  bool empty() const { return count == 0; }
  const_iterator cbegin() const { return first; }
  const_iterator cend() const { return first + count; }

#define PW_ACCESS(qualifier, Iterator)                                   \
  Iterator data() qualifier { return first; }                            \
  Iterator begin() qualifier { return first; }                           \
  Iterator end() qualifier { return first + count; }                     \
  auto rbegin() qualifier { return dpl::make_reverse_iterator(end()); }  \
  auto rend() qualifier { return dpl::make_reverse_iterator(begin()); }  \
  auto operator[](size_t at) qualifier { return begin()[at]; }           \
  auto front() qualifier { return *begin(); }                            \
  auto back() qualifier { return end()[-1]; }
  PW_ACCESS(, iterator)
  PW_ACCESS(const, const_iterator)
#undef PW_ACCESS

  void swap(device_vector &other) noexcept { std::swap(first, other.first), std::swap(count, other.count), std::swap(room, other.room); }
  void reserve(size_t wanted) { if (wanted > room) move_to(wanted); }
  void shrink_to_fit() { move_to(count); }
  void clear() { count = 0; }
  void pop_back() { count--; }
  void push_back(const T &value) { resize(count + 1, value); }

  void resize(size_t size, const T &value = T()) {
    if (size > room) move_to(std::max(size, 2 * count));
    if (size > count) dpl::fill(end(), first + size, value);
    count = size;
  }

  void assign(size_t size, const T &value) { clear(), resize(size, value); }
  template <class It, class = detail::if_iterator<It>> void assign(It from, It to) {
    clear(), reserve(std::distance(from, to));
    count = dpl::copy(from, to, first) - first;
  }

  template <class It, class = detail::if_iterator<It>> void insert(iterator place, It from, It to) { splice(place, place, {from, to}); }
  iterator erase(iterator place) { return erase(place, place + 1); }
  iterator erase(iterator from, iterator to) { return splice(from, to, {}), from; }

private:
  void move_to(size_t size) {
    const auto larger = device_malloc<T>(size);
    pw::memcpy(larger.get(), first.get(), count * sizeof(T));
    if (first) device_free(first);
    first = larger, room = size;
  }

  void splice(iterator from, iterator to, const device_vector &inserted) {
    const device_vector tail(to, end());
    count = from - first;
    reserve(count + inserted.size() + tail.size());
    count = dpl::copy(tail.begin(), tail.end(), dpl::copy(inserted.begin(), inserted.end(), end())) - first;
  }
};

template <class T, class Allocator = std::allocator<T>> struct host_vector : std::vector<T, Allocator> {
  host_vector() = default;
  explicit host_vector(size_t size, const T &value = T()) : std::vector<T, Allocator>(size, value) {}
  template <class It, class = detail::if_iterator<It>> host_vector(It from, It to) : std::vector<T, Allocator>(std::distance(from, to)) {
    dpl::copy(from, to, this->begin());
  }
  host_vector(std::initializer_list<T> values) : std::vector<T, Allocator>(values) {}
  template <class U, class A> host_vector(const std::vector<U, A> &other) : host_vector(other.begin(), other.end()) {}
  template <class U> host_vector(const device_vector<U> &other) : host_vector(other.begin(), other.end()) {}
  template <class U> host_vector &operator=(const device_vector<U> &other) {
    this->resize(other.size());
    return dpl::copy(other.begin(), other.end(), this->begin()), *this;
  }
};

}  // namespace pw::dpl
