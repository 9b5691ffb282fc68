// Loads, stores, exchanges and sorts of the items that a work-group holds, several to each work-item.
// In the blocked arrangement a work-item's items are neighbours; in the striped one they are a group's width apart.
#pragma once
#include "group_algorithms.hpp"
#include "sortable_bits.hpp"

namespace pw {

enum arrangement { blocked_items, transposed_items, striped_items };

namespace detail {

// Each gives the place in the tile of a work-item's item.
template <int Count> struct blocked {
  int rank;
  int operator()(int item) const { return rank * Count + item; }
};
template <int Width> struct striped {
  int rank;
  int operator()(int item) const { return item * Width + rank; }
};
template <int Count, int Width = sub_group_size> struct sub_group_striped {
  int rank;
  int operator()(int item) const { return rank / Width * Width * Count + item * Width + rank % Width; }
};

template <class Place, class Input, class T, int Count, class... Default>
void load_items(Place place, Input input, T (&items)[Count], int valid = INT_MAX, Default... otherwise) {
  for (int at = 0; at < Count; at++) {
    if (place(at) < valid) items[at] = input[place(at)];
    else ((items[at] = otherwise), ...);
  }
}

template <class Place, class Output, class T, int Count>
void store_items(Place place, Output output, const T (&items)[Count], int valid = INT_MAX) {
  for (int at = 0; at < Count; at++)
    if (place(at) < valid) output[place(at)] = items[at];
}

template <class Cells, class T, class Output, int Count, class From, class To>
void exchange_items(Cells &cells, const T (&input)[Count], Output (&output)[Count], From from, To to) {
  for (int at = 0; at < Count; at++) cells[from(at)] = input[at];
  group_wait();
  for (int at = 0; at < Count; at++) output[at] = cells[to(at)];
  group_wait();
}

template <int Threads, int Count, arrangement How> struct transfer {
  struct TempStorage {};
  transfer() = default;
  transfer(TempStorage &) {}

protected:
  static auto place() {
    // The original went through local memory, and the code round it may count on that barrier.
    if constexpr (How == transposed_items) group_wait();
    return std::conditional_t<How == striped_items, striped<Threads>, blocked<Count>>{int(group_rank())};
  }
};

}  // namespace detail

// These take the number of valid items after the items, and a load then takes a value for the rest.
#define PW_DIRECT(verb)                                                                \
  template <class Memory, class T, int Count, class... Rest>                           \
  void verb##_blocked(int rank, Memory memory, T (&items)[Count], Rest... rest) {      \
    detail::verb##_items(detail::blocked<Count>{rank}, memory, items, rest...);        \
  }                                                                                    \
  template <int Width, class Memory, class T, int Count, class... Rest>                \
  void verb##_striped(int rank, Memory memory, T (&items)[Count], Rest... rest) {      \
    detail::verb##_items(detail::striped<Width>{rank}, memory, items, rest...);        \
  }                                                                                    \
  template <class Memory, class T, int Count, class... Rest>                           \
  void verb##_sub_group_striped(int rank, Memory memory, T (&items)[Count], Rest... rest) { \
    detail::verb##_items(detail::sub_group_striped<Count>{rank}, memory, items, rest...); \
  }
PW_DIRECT(load)
PW_DIRECT(store)
#undef PW_DIRECT

template <class T, int X, int Count, arrangement How = blocked_items, int Y = 1, int Z = 1, int = 0>
struct group_load : detail::transfer<X * Y * Z, Count, How> {
  using detail::transfer<X * Y * Z, Count, How>::transfer;
  template <class Input, class... Rest> void Load(Input input, T (&items)[Count], Rest... rest) {
    detail::load_items(this->place(), input, items, rest...);
  }
};

template <class T, int X, int Count, arrangement How = blocked_items, int Y = 1, int Z = 1, int = 0>
struct group_store : detail::transfer<X * Y * Z, Count, How> {
  using detail::transfer<X * Y * Z, Count, How>::transfer;
  template <class Output> void Store(Output output, const T (&items)[Count], int valid = INT_MAX) {
    detail::store_items(this->place(), output, items, valid);
  }
};

template <class T, int X, int Count, bool = false, int Y = 1, int Z = 1, int = 0>
class group_exchange : public detail::collective<detail::cells<T, X * Y * Z * Count>> {
  using blocked = detail::blocked<Count>;
  using striped = detail::striped<X * Y * Z>;
  using sub_group_striped = detail::sub_group_striped<Count, (X * Y * Z < sub_group_size ? X * Y * Z : sub_group_size)>;

public:
  using detail::collective<detail::cells<T, X * Y * Z * Count>>::collective;

#define PW_EXCHANGE(name, from, to)                                                       \
  template <class Output> void name(const T (&input)[Count], Output (&output)[Count]) {   \
    const int rank = detail::group_rank();                                                \
    detail::exchange_items(this->storage, input, output, from{rank}, to{rank});           \
  }                                                                                       \
  void name(T (&items)[Count]) { name(items, items); }
  PW_EXCHANGE(BlockedToStriped, blocked, striped)
  PW_EXCHANGE(StripedToBlocked, striped, blocked)
  PW_EXCHANGE(BlockedToWarpStriped, blocked, sub_group_striped)
  PW_EXCHANGE(WarpStripedToBlocked, sub_group_striped, blocked)
#undef PW_EXCHANGE

#define PW_SCATTER(name, to)                                                                                   \
  template <class Output, class Rank> void name(const T (&input)[Count], Output (&output)[Count], Rank (&ranks)[Count]) { \
    detail::exchange_items(this->storage, input, output, [&](int at) { return ranks[at]; }, to{int(detail::group_rank())}); \
  }                                                                                                            \
  template <class Rank> void name(T (&items)[Count], Rank (&ranks)[Count]) { name(items, items, ranks); }
  PW_SCATTER(ScatterToBlocked, blocked)
  PW_SCATTER(ScatterToStriped, striped)
#undef PW_SCATTER
};

// Compares or subtracts neighbours. A last argument gives the item that lies beyond the tile's end.
template <class T, int X, int Y = 1, int Z = 1, int = 0>
struct group_neighbours : detail::collective<detail::cells<T, X * Y * Z>> {
  using detail::collective<detail::cells<T, X * Y * Z>>::collective;

  template <class Output, int Count, class Operator, class... Beyond>
  void SubtractLeft(const T (&input)[Count], Output (&output)[Count], Operator subtract, Beyond... beyond) {
    apply<-1>(input, output, subtract, [](T own) { return own; }, beyond...);
  }
  template <class Output, int Count, class Operator, class... Beyond>
  void SubtractRight(const T (&input)[Count], Output (&output)[Count], Operator subtract, Beyond... beyond) {
    apply<1>(input, output, subtract, [](T own) { return own; }, beyond...);
  }
  template <class Flag, int Count, class Operator, class... Beyond>
  void FlagHeads(Flag (&flags)[Count], const T (&input)[Count], Operator differ, Beyond... beyond) {
    apply<-1>(input, flags, [&](T own, T other) { return differ(other, own); }, [](T) { return 1; }, beyond...);
  }
  template <class Flag, int Count, class Operator, class... Beyond>
  void FlagTails(Flag (&flags)[Count], const T (&input)[Count], Operator differ, Beyond... beyond) {
    apply<1>(input, flags, differ, [](T) { return 1; }, beyond...);
  }

private:
  template <int Side, class Output, int Count, class Pair, class Alone, class... Beyond>
  void apply(const T (&input)[Count], Output (&output)[Count], Pair pair, Alone alone, Beyond... beyond) {
    constexpr int near = Side < 0 ? 0 : Count - 1, far = Count - 1 - near;
    const unsigned rank = detail::group_rank();
    const bool is_at_end = rank + Side >= X * Y * Z;
    this->storage[rank] = input[far];
    detail::group_wait();
    T other = this->storage[is_at_end ? rank : rank + Side];
    ((other = is_at_end ? T(beyond) : other), ...);
    detail::group_wait();
    // An operator may take its operands by plain reference.
    const auto of_copies = [&](T own, T neighbour) { return pair(own, neighbour); };
    // In this order the output may be the input.
    for (int at = far; at != near; at += Side) output[at] = of_copies(input[at], input[at + Side]);
    if (is_at_end && sizeof...(Beyond) == 0) output[near] = alone(input[near]);
    else output[near] = of_copies(input[near], other);
  }
};

struct no_value {};

namespace detail {
template <class Key, class Value, int Count> union sort_cells {
  cells<Key, Count> keys;
  cells<Value, Count> values;
};
}  // namespace detail

// A stable sort by the bits from `first_bit` up to `end_bit`, one bit at a time.
template <class Key, int X, int Count, class Value = no_value, int = 4, bool = true, group_method = any_group_method,
          int = 0, int Y = 1, int Z = 1>
struct group_radix_sort : detail::collective<detail::sort_cells<Key, Value, X * Y * Z * Count>> {
  using detail::collective<detail::sort_cells<Key, Value, X * Y * Z * Count>>::collective;

#define PW_SORT(name, is_descending, arranged)                                                                  \
  void name(Key (&keys)[Count], int first_bit = 0, int end_bit = 8 * sizeof(Key)) {                             \
    sort<is_descending, arranged>(first_bit, end_bit, keys);                                                    \
  }                                                                                                             \
  void name(Key (&keys)[Count], Value (&values)[Count], int first_bit = 0, int end_bit = 8 * sizeof(Key)) {     \
    sort<is_descending, arranged>(first_bit, end_bit, keys, values);                                            \
  }
  PW_SORT(Sort, false, blocked_items)
  PW_SORT(SortDescending, true, blocked_items)
  PW_SORT(SortBlockedToStriped, false, striped_items)
  PW_SORT(SortDescendingBlockedToStriped, true, striped_items)
#undef PW_SORT

private:
  template <bool IsDescending, arrangement How, class... Values>
  void sort(int first_bit, int end_bit, Key (&keys)[Count], Values &...values) {
    const int rank = detail::group_rank();
    const auto group = this_item().get_group();
    const auto move = [&](auto from, auto to) {
      detail::exchange_items(this->storage.keys, keys, keys, from, to);
      (detail::exchange_items(this->storage.values, values, values, from, to), ...);
    };
    for (int bit = first_bit; bit < end_bit; bit++) {
      const auto goes_first = [&](Key key) { return (detail::sortable_bits(key) >> bit & 1) == IsDescending; };
      int own = 0, places[Count];
      for (Key key : keys) own += goes_first(key);
      int ahead = sycl::exclusive_scan_over_group(group, own, sycl::plus<>());
      int behind = sycl::reduce_over_group(group, own, sycl::plus<>()) + rank * Count - ahead;
      for (int at = 0; at < Count; at++) places[at] = goes_first(keys[at]) ? ahead++ : behind++;
      move([&](int at) { return places[at]; }, detail::blocked<Count>{rank});
    }
    if constexpr (How == striped_items) move(detail::blocked<Count>{rank}, detail::striped<X * Y * Z>{rank});
  }
};

}  // namespace pw
