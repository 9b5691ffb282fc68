// Arithmetic on all the 8-bit or 16-bit lanes of a word at once. Carries are kept from crossing between lanes.
#pragma once
#include <sycl/sycl.hpp>

namespace pw::detail {

// A comparison answers in the top bit of each lane, and leaves the other bits undefined.
template <class Lane> struct packed {
  static constexpr unsigned bits = 8 * sizeof(Lane), bottom = ~0u / ((1u << bits) - 1), top = bottom << (bits - 1);
  // Added to signed lanes, it gives unsigned ones in the same order.
  static constexpr unsigned bias = std::is_signed_v<Lane> ? top : 0;

  static unsigned top_as_one(unsigned a) { return a >> (bits - 1) & bottom; }
  static unsigned top_as_mask(unsigned a) {
#ifdef __NVPTX__
    return __nvvm_prmt(a, 0, bits == 8 ? 0xba98 : 0xbb99);
#else
    return top_as_one(a) * ((1u << bits) - 1);
#endif
  }
  static unsigned choose(unsigned answer, unsigned yes, unsigned no) { return no ^ ((yes ^ no) & top_as_mask(answer)); }

  static unsigned differ(unsigned a, unsigned b) { return (((a ^ b) & ~top) + ~top) | (a ^ b); }
  static unsigned less(unsigned a, unsigned b) { return unsigned_mean_down(~a ^ bias, b ^ bias); }

  static unsigned add(unsigned a, unsigned b) {
#ifdef __NVPTX__
    if constexpr (bits == 16) return word(pair(a) + pair(b));
#endif
    return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
  }
  static unsigned subtract(unsigned a, unsigned b) { return ((a | top) - (b & ~top)) ^ ((a ^ ~b) & top); }

  static unsigned min(unsigned a, unsigned b) {
#ifdef __NVPTX__
    if constexpr (bits == 16) return word(__builtin_elementwise_min(pair<Lane>(a), pair<Lane>(b)));
#endif
    return choose(less(a, b), a, b);
  }
  static unsigned max(unsigned a, unsigned b) {
#ifdef __NVPTX__
    if constexpr (bits == 16) return word(__builtin_elementwise_max(pair<Lane>(a), pair<Lane>(b)));
#endif
    return choose(less(a, b), b, a);
  }

  static unsigned add_saturated(unsigned a, unsigned b) {
    const unsigned sum = add(a, b);
    return bias ? choose(~(a ^ b) & (a ^ sum), limit_beside(a), sum) : sum | top_as_mask(less(~a, b));
  }
  static unsigned subtract_saturated(unsigned a, unsigned b) {
    const unsigned difference = subtract(a, b);
    return bias ? choose((a ^ b) & (a ^ difference), limit_beside(a), difference) : max(a, b) - b;
  }

  static unsigned distance(unsigned a, unsigned b) { return (max(a, b) ^ bias) - (min(a, b) ^ bias); }
  static unsigned magnitude(unsigned a) { return (a ^ top_as_mask(a)) + top_as_one(a); }
  static unsigned magnitude_saturated(unsigned a) { return magnitude(a) - top_as_one(magnitude(a)); }

  static unsigned unsigned_mean_down(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1 & ~top); }
  // Halves round away from zero.
  static unsigned mean(unsigned a, unsigned b) {
    const unsigned down = unsigned_mean_down(a ^ bias, b ^ bias) ^ bias;
    return down + ((a ^ b) & top_as_one(~(down & bias)));
  }

  static unsigned sum(unsigned a) {
    if constexpr (bits == 8) a = (a & 0x00ff00ff) + (a >> 8 & 0x00ff00ff);
    return (a & 0xffff) + (a >> 16);
  }

private:
  // The largest or the smallest signed value, whichever has the lane's sign.
  static unsigned limit_beside(unsigned a) { return ~top ^ top_as_mask(a); }

#ifdef __NVPTX__
  // Recent GPUs have instructions for pairs of 16-bit lanes.
  template <class Half = unsigned short> static auto pair(unsigned a) {
    typedef Half halves __attribute__((ext_vector_type(2)));
    return __builtin_bit_cast(halves, a);
  }
  template <class Pair> static unsigned word(Pair a) { return __builtin_bit_cast(unsigned, a); }
#endif
};

// A whole word as the only lane.
template <class Word> struct one_lane {
  static Word add(Word a, Word b) { return Word(unsigned(a) + unsigned(b)); }
  static Word min(Word a, Word b) { return a < b ? a : b; }
  static Word max(Word a, Word b) { return a < b ? b : a; }
};

}  // namespace pw::detail
