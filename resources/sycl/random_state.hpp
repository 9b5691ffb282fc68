// Random numbers inside kernels, from Philox 4x32-10 (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3").
#pragma once
#include <sycl/sycl.hpp>

#include "vectors.hpp"

namespace pw {

// The tag tells apart the original's kinds of state, on which a program may overload.
template <int Kind> struct random_state_of {
  uint64_t seed, sequence, position;
  unsigned block[4];
  // The second of a pair of normal numbers, as bytes: a device may lack doubles.
  alignas(8) unsigned char spare_normal[8];
  unsigned spare_size;
};
using random_state = random_state_of<0>;
using philox_state = random_state_of<1>;
using recursive_state = random_state_of<2>;

namespace detail {

template <class State> void fill_block(State &state) {
  const uint64_t counter = state.position / 4;
  unsigned a = counter, b = counter >> 32, c = state.sequence, d = state.sequence >> 32, low = state.seed, high = state.seed >> 32;
  for (int round = 0; round < 10; round++, low += 0x9e3779b9, high += 0xbb67ae85) {
    const uint64_t first = uint64_t(0xd2511f53) * a, second = uint64_t(0xcd9e8d57) * c;
    a = unsigned(second >> 32) ^ b ^ low, b = second, c = unsigned(first >> 32) ^ d ^ high, d = first;
  }
  state.block[0] = a, state.block[1] = b, state.block[2] = c, state.block[3] = d;
}

template <class T> vector<T, 2, 2 * sizeof(T)> box_muller(T length, T turn) {
  const T radius = sycl::sqrt(-2 * sycl::log(length)), angle = turn * T(6.283185307179586);
  return {radius * sycl::sin(angle), radius * sycl::cos(angle)};
}

template <class State, class Pair> auto one_of_pair(State *state, Pair make_pair) {
  decltype(make_pair(state).x) spare;
  __builtin_memcpy(&spare, state->spare_normal, sizeof spare);
  if (std::exchange(state->spare_size, 0) == sizeof spare) return spare;
  const auto pair = make_pair(state);
  __builtin_memcpy(state->spare_normal, &pair.y, sizeof pair.y);
  return state->spare_size = sizeof spare, pair.x;
}

}  // namespace detail

template <class State> void random_init(uint64_t seed, uint64_t sequence, uint64_t offset, State *state) {
  *state = {seed, sequence, offset};
  detail::fill_block(*state);
}
template <class State> void random_skip(uint64_t count, State *state) { state->position += count, detail::fill_block(*state); }
template <class State> void random_skip_sequences(uint64_t count, State *state) { state->sequence += count, detail::fill_block(*state); }

template <class State> unsigned random_bits(State *state) {
  const unsigned word = state->block[state->position++ % 4];
  if (state->position % 4 == 0) detail::fill_block(*state);
  return word;
}
template <class State> uint4 random_bits4(State *s) { return {random_bits(s), random_bits(s), random_bits(s), random_bits(s)}; }

// Above 0, and up to 1.
template <class State> float random_uniform(State *s) { return random_bits(s) * 0x1p-32f + 0x1p-33f; }
template <class State> float4 random_uniform4(State *s) { return {random_uniform(s), random_uniform(s), random_uniform(s), random_uniform(s)}; }
template <class State> double random_uniform_double(State *s) {
  const uint64_t low = random_bits(s), high = random_bits(s);
  return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
}
template <class State> double2 random_uniform2_double(State *s) { return {random_uniform_double(s), random_uniform_double(s)}; }

template <class State> float2 random_normal2(State *s) { const float length = random_uniform(s); return detail::box_muller(length, random_uniform(s)); }
template <class State> double2 random_normal2_double(State *s) { const double2 u = random_uniform2_double(s); return detail::box_muller(u.x, u.y); }
template <class State> float4 random_normal4(State *s) { const float2 a = random_normal2(s), b = random_normal2(s); return {a.x, a.y, b.x, b.y}; }
template <class State> float random_normal(State *s) { return detail::one_of_pair(s, [](State *own) { return random_normal2(own); }); }
template <class State> double random_normal_double(State *s) { return detail::one_of_pair(s, [](State *own) { return random_normal2_double(own); }); }
template <class State> float random_log_normal(State *s, float mean, float deviation) { return sycl::exp(mean + deviation * random_normal(s)); }
template <class State> double random_log_normal_double(State *s, double mean, double deviation) { return sycl::exp(mean + deviation * random_normal_double(s)); }

}  // namespace pw
