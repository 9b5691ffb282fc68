// Arithmetic on two 16-bit or four 8-bit integers in one word. A name ends in the count, after s for signed or
// u for unsigned lanes; ss and us saturate.
#pragma once
#include <sycl/sycl.hpp>

#include <limits>

namespace pw {

namespace detail {

// Applies `operation` to each lane, widened so that it cannot overflow.
template <class Lane, class Operation> unsigned per_lane(unsigned a, unsigned b, unsigned c, Operation operation) {
  using wide = std::conditional_t<sizeof(Lane) == 4, long long, int>;
  unsigned result = 0;
#pragma unroll
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Lane)) {
    const auto value = operation(wide(Lane(a >> shift)), wide(Lane(b >> shift)), wide(Lane(c >> shift)));
    result |= unsigned(std::make_unsigned_t<Lane>(value)) << shift;
  }
  return result;
}

template <class Lane> int saturated(int value) {
  return sycl::clamp(value, int(std::numeric_limits<Lane>::min()), int(std::numeric_limits<Lane>::max()));
}

template <class Lane> unsigned sum_of_lanes(unsigned word) {
  unsigned sum = 0;
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Lane)) sum += Lane(word >> shift);
  return sum;
}

}  // namespace detail

#define PW_LANES(Lane, expression, a_, b_, c_)                                                    \
  detail::per_lane<Lane>(a_, b_, c_, [](auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto c) { \
    using L [[maybe_unused]] = Lane;                                                              \
    return expression;                                                                            \
  })
#define PW_UNARY(name, expression)                                                          \
  inline unsigned v##name##2(unsigned x) { return PW_LANES(short, expression, x, 0, 0); }   \
  inline unsigned v##name##4(unsigned x) { return PW_LANES(signed char, expression, x, 0, 0); }
#define PW_BINARY(name, sign, expression)                                                                  \
  inline unsigned v##name##2(unsigned x, unsigned y) { return PW_LANES(sign short, expression, x, y, 0); } \
  inline unsigned v##name##4(unsigned x, unsigned y) { return PW_LANES(sign char, expression, x, y, 0); }
#define PW_BOTH(name, expression) PW_BINARY(name##s, signed, expression) PW_BINARY(name##u, unsigned, expression)
#define PW_ORDER(name, op) PW_BOTH(cmp##name, -(a op b)) PW_BOTH(set##name, a op b ? 1 : 0)

PW_UNARY(abs, a < 0 ? -a : a) PW_UNARY(absss, detail::saturated<L>(a < 0 ? -a : a))
PW_UNARY(neg, -a) PW_UNARY(negss, detail::saturated<L>(-a))
PW_BINARY(add, unsigned, a + b) PW_BINARY(addss, signed, detail::saturated<L>(a + b)) PW_BINARY(addus, unsigned, detail::saturated<L>(a + b))
PW_BINARY(sub, unsigned, a - b) PW_BINARY(subss, signed, detail::saturated<L>(a - b)) PW_BINARY(subus, unsigned, detail::saturated<L>(a - b))
PW_BINARY(haddu, unsigned, (a + b) >> 1) PW_BOTH(avg, (a + b + (a + b >= 0)) >> 1)
PW_BOTH(max, a > b ? a : b) PW_BOTH(min, a < b ? a : b) PW_BOTH(absdiff, a > b ? a - b : b - a)
PW_BINARY(cmpeq, unsigned, -(a == b)) PW_BINARY(cmpne, unsigned, -(a != b))
PW_BINARY(seteq, unsigned, a == b ? 1 : 0) PW_BINARY(setne, unsigned, a != b ? 1 : 0)
PW_ORDER(gt, >) PW_ORDER(ge, >=) PW_ORDER(lt, <) PW_ORDER(le, <=)

inline unsigned vsads2(unsigned x, unsigned y) { return detail::sum_of_lanes<unsigned short>(vabsdiffs2(x, y)); }
inline unsigned vsadu2(unsigned x, unsigned y) { return detail::sum_of_lanes<unsigned short>(vabsdiffu2(x, y)); }
inline unsigned vsads4(unsigned x, unsigned y) { return detail::sum_of_lanes<unsigned char>(vabsdiffs4(x, y)); }
inline unsigned vsadu4(unsigned x, unsigned y) { return detail::sum_of_lanes<unsigned char>(vabsdiffu4(x, y)); }

// Three-way minima and maxima, also of a sum; relu clamps at zero.
#define PW_THREE(name, Word, Lane, expression) \
  inline Word name(Word x, Word y, Word z) { return Word(PW_LANES(Lane, expression, x, y, z)); }
#define PW_THREE_WAY(name, expression)                                                                                     \
  PW_THREE(name##_s32, int, int, expression) PW_THREE(name##_u32, unsigned, unsigned, expression)                          \
  PW_THREE(name##_s16x2, unsigned, short, expression) PW_THREE(name##_u16x2, unsigned, unsigned short, expression)         \
  PW_THREE(name##_s32_relu, int, int, std::max<L>(expression, 0)) PW_THREE(name##_s16x2_relu, unsigned, short, std::max<L>(expression, 0))
#define PW_WITH_FLAGS(name, Lane, op)                                                   \
  inline unsigned name(unsigned x, unsigned y, bool *high_is_first, bool *low_is_first) { \
    *high_is_first = Lane(x >> 16) op Lane(y >> 16), *low_is_first = Lane(x) op Lane(y);  \
    return PW_LANES(Lane, a op b ? a : b, x, y, 0);                                       \
  }
#define PW_EXTREME(name, op)                                                                                        \
  PW_THREE_WAY(vi##name##3, std::name(std::name(a, b), c)) PW_THREE_WAY(viadd##name, std::name(L(a + b), L(c)))     \
  inline int vi##name##_s32_relu(int x, int y) { return vi##name##3_s32_relu(x, y, y); }                            \
  inline unsigned vi##name##_s16x2_relu(unsigned x, unsigned y) { return vi##name##3_s16x2_relu(x, y, y); }         \
  inline int vib##name##_s32(int x, int y, bool *is_first) { return (*is_first = x op y) ? x : y; }                 \
  inline unsigned vib##name##_u32(unsigned x, unsigned y, bool *is_first) { return (*is_first = x op y) ? x : y; }  \
  PW_WITH_FLAGS(vib##name##_s16x2, std::int16_t, op) PW_WITH_FLAGS(vib##name##_u16x2, std::uint16_t, op)

PW_EXTREME(max, >=)
PW_EXTREME(min, <=)

#undef PW_EXTREME
#undef PW_WITH_FLAGS
#undef PW_THREE_WAY
#undef PW_THREE
#undef PW_ORDER
#undef PW_BOTH
#undef PW_BINARY
#undef PW_UNARY
#undef PW_LANES

}  // namespace pw
