// Work-group local memory, declared anywhere in device code. SYCL 2020 has it only as an accessor that the launch
// makes, so each declaration has a number, and a kernel lists in its first parameter those that it can reach:
//
//   void sum(const pw::kernel_item<0> &item) { auto &cells = pw::local_memory<int[64]>(item, pw::slot<0>()); }
//
// Sizes and lists register themselves when the program starts, and the launch lays out one accessor from them.
#pragma once
#include "work_item.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace pw {

template <unsigned Number, unsigned Instance = 0> struct slot {};

// For a declaration of which one kernel may hold several, as in a function template or a macro.
#define PW_SLOT(number) pw::slot<number, pw::detail::hash(__PRETTY_FUNCTION__, __LINE__)>()

template <unsigned... Numbers> struct kernel_item : nd_item {};

namespace detail {

constexpr unsigned hash(const char *text, unsigned mixed) {
  for (; *text; text++) mixed = (mixed ^ *text) * 16777619u;
  return mixed;
}
constexpr unsigned key_of(unsigned number, unsigned instance) { return instance * 65599u + number + 1; }

// Bytes by number and key.
inline std::map<unsigned, std::map<unsigned, size_t>> &slot_sizes() {
  static std::map<unsigned, std::map<unsigned, size_t>> sizes;
  return sizes;
}
template <class Call> std::set<unsigned> &slots_of() {
  static std::set<unsigned> numbers;
  return numbers;
}

template <unsigned Number, unsigned Key, size_t Bytes> struct slot_size {
  static void note() { slot_sizes()[Number][Key] = std::max(slot_sizes()[Number][Key], Bytes); }
};
template <class Call, unsigned... Numbers> struct slot_list {
  static void note() { slots_of<Call>().insert({Numbers...}); }
};

// What a launch passes to its kernel. The conversion tells it which slots the kernel lists.
template <class Call> struct item_for : nd_item {
  template <unsigned... Numbers> operator kernel_item<Numbers...>() const {
    note_at_start<slot_list<Call, Numbers...>>();
    return {*this};
  }
};

// Returns the bytes that the slots take.
template <class Call> size_t lay_out(kernel_state &state) {
  size_t count = 0, end = 0;
  for (const unsigned number : slots_of<Call>()) {
    const auto sizes = slot_sizes().find(number);
    if (sizes == slot_sizes().end()) continue;
    for (const auto &[key, bytes] : sizes->second) {
      if (count == std::size(state.slots)) stop("A kernel has too many local variables", "enlarge pw::detail::kernel_state::slots");
      state.slots[count++] = {key, unsigned(end)};
      end += (bytes + 15) / 16 * 16;
    }
  }
  return state.dynamic_offset = unsigned(end);
}

}  // namespace detail

// One uninitialised T for each work-group.
template <class T, size_t = 1, unsigned Number, unsigned Instance> T &local_memory(const nd_item &item, slot<Number, Instance>) {
  constexpr unsigned key = detail::key_of(Number, Instance);
  detail::note_at_start<detail::slot_size<Number, key, sizeof(T)>>();
  // A slot that the kernel does not list lies far outside the memory, so that it faults.
  unsigned offset = 1u << 31;
  for (const auto &place : item.state->slots) offset = place.key == key ? place.offset : offset;
  return *reinterpret_cast<T *>(item.local + offset);
}

// The local memory whose size was given at the launch.
template <class T> T *dynamic_local_memory(const nd_item &item) { return reinterpret_cast<T *>(item.local + item.state->dynamic_offset); }

}  // namespace pw
