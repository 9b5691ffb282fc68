// Reductions and scans over a sub-group, or over each run of `Width` lanes in it.
#pragma once
#include "sub_group.hpp"

namespace pw {

namespace detail {

template <int Width> struct lane_run {
  struct TempStorage {};
  lane_run(TempStorage &) {}

protected:
  // A width that is no power of two has one run, at the start of the sub-group.
  static constexpr int segment = (Width & (Width - 1)) ? sub_group_size : Width;
  const int lane = lane_id() % segment;
  const unsigned mask = all_lanes >> (sub_group_size - Width) << (lane_id() - lane);
};

}  // namespace detail

// The first lane of each run gets the result.
template <class T, int Width = sub_group_size, int = 0> struct sub_group_reduce : detail::lane_run<Width> {
  using detail::lane_run<Width>::lane_run;

  template <class Operator> T Reduce(T value, Operator combine, int valid = Width) {
    for (int step = 1; step < Width; step *= 2) {
      const T other = shift_left_lanes(this->mask, value, step, this->segment);
      if (this->lane + step < sycl::min(valid, Width)) value = combine(value, other);
    }
    return value;
  }
  T Sum(T value, int valid = Width) { return Reduce(value, sycl::plus<>(), valid); }
};

// A last argument receives the run's total.
template <class T, int Width = sub_group_size, int = 0> struct sub_group_scan : detail::lane_run<Width> {
  using detail::lane_run<Width>::lane_run;

  T Broadcast(T value, unsigned from) { return select_from_lanes(this->mask, value, from, this->segment); }

  template <class Operator, class... Total> void InclusiveScan(T value, T &output, Operator combine, Total &...total) {
    for (int step = 1; step < Width; step *= 2) {
      const T other = shift_right_lanes(this->mask, value, step, this->segment);
      if (this->lane >= step) value = combine(other, value);
    }
    output = value;
    ((total = Broadcast(value, Width - 1)), ...);
  }

  // The first lane's output is left open.
  template <class Operator, class = std::invoke_result_t<Operator, T, T>, class... Total>
  void ExclusiveScan(T value, T &output, Operator combine, Total &...total) {
    InclusiveScan(value, value, combine, total...);
    output = shift_right_lanes(this->mask, value, 1, this->segment);
  }

  template <class Operator, class... Total> void ExclusiveScan(T value, T &output, T first, Operator combine, Total &...total) {
    ExclusiveScan(value, value, combine, total...);
    output = this->lane == 0 ? first : T(combine(first, value));
  }

  template <class... Total> void InclusiveSum(T value, T &output, Total &...total) {
    InclusiveScan(value, output, sycl::plus<>(), total...);
  }
  template <class... Total> void ExclusiveSum(T value, T &output, Total &...total) {
    ExclusiveScan(value, output, T{}, sycl::plus<>(), total...);
  }
};

}  // namespace pw
