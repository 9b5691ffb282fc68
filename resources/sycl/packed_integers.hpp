// Arithmetic on two 16-bit or four 8-bit integers in one word. A name ends in the count, after s for signed or
// u for unsigned lanes; ss and us saturate.
#pragma once
#include "packed_lanes.hpp"

namespace pw {

#define PW_WIDTHS(name, sign, parameters, expression)                                                  \
  inline unsigned v##name##2 parameters { using L = detail::packed<sign short>; return expression; }    \
  inline unsigned v##name##4 parameters { using L = detail::packed<sign char>; return expression; }
#define PW_UNARY(name, expression) PW_WIDTHS(name, signed, (unsigned a), expression)
#define PW_BINARY(name, sign, expression) PW_WIDTHS(name, sign, (unsigned a, unsigned b), expression)
#define PW_BOTH(name, expression) PW_BINARY(name##s, signed, expression) PW_BINARY(name##u, unsigned, expression)
#define PW_COMPARE(name, sign, answer) PW_BINARY(cmp##name, sign, L::top_as_mask(answer)) PW_BINARY(set##name, sign, L::top_as_one(answer))
#define PW_ORDER(name, answer) PW_COMPARE(name##s, signed, answer) PW_COMPARE(name##u, unsigned, answer)

PW_UNARY(abs, L::magnitude(a)) PW_UNARY(absss, L::magnitude_saturated(a))
PW_UNARY(neg, L::subtract(0, a)) PW_UNARY(negss, L::subtract_saturated(0, a))
PW_BINARY(add, unsigned, L::add(a, b)) PW_BINARY(sub, unsigned, L::subtract(a, b))
PW_BINARY(addss, signed, L::add_saturated(a, b)) PW_BINARY(subss, signed, L::subtract_saturated(a, b))
PW_BINARY(addus, unsigned, L::add_saturated(a, b)) PW_BINARY(subus, unsigned, L::subtract_saturated(a, b))
PW_BINARY(haddu, unsigned, L::unsigned_mean_down(a, b)) PW_BOTH(avg, L::mean(a, b))
PW_BOTH(max, L::max(a, b)) PW_BOTH(min, L::min(a, b))
PW_BOTH(absdiff, L::distance(a, b)) PW_BOTH(sad, L::sum(L::distance(a, b)))
PW_COMPARE(eq, unsigned, ~L::differ(a, b)) PW_COMPARE(ne, unsigned, L::differ(a, b))
PW_ORDER(lt, L::less(a, b)) PW_ORDER(ge, ~L::less(a, b)) PW_ORDER(gt, L::less(b, a)) PW_ORDER(le, ~L::less(b, a))

// Three-way minima and maxima, also of a sum; relu clamps at zero.
#define PW_THREE(name, Word, Lanes, expression) \
  inline Word name(Word a, Word b, Word c) { using L = detail::Lanes; return expression; }
#define PW_THREE_WAY(name, expression)                                                                                        \
  PW_THREE(name##_s32, int, one_lane<int>, expression) PW_THREE(name##_u32, unsigned, one_lane<unsigned>, expression)         \
  PW_THREE(name##_s16x2, unsigned, packed<short>, expression) PW_THREE(name##_u16x2, unsigned, packed<unsigned short>, expression) \
  PW_THREE(name##_s32_relu, int, one_lane<int>, L::max(expression, 0)) PW_THREE(name##_s16x2_relu, unsigned, packed<short>, L::max(expression, 0))
#define PW_WITH_FLAGS(name, pick, Lane, op)                                               \
  inline unsigned name(unsigned a, unsigned b, bool *high_is_first, bool *low_is_first) { \
    *high_is_first = Lane(a >> 16) op Lane(b >> 16), *low_is_first = Lane(a) op Lane(b);  \
    return detail::packed<Lane>::pick(a, b);                                               \
  }
#define PW_EXTREME(name, op)                                                                                           \
  PW_THREE_WAY(vi##name##3, L::name(L::name(a, b), c)) PW_THREE_WAY(viadd##name, L::name(L::add(a, b), c))             \
  inline int vi##name##_s32_relu(int a, int b) { return vi##name##3_s32_relu(a, b, b); }                               \
  inline unsigned vi##name##_s16x2_relu(unsigned a, unsigned b) { return vi##name##3_s16x2_relu(a, b, b); }            \
  inline int vib##name##_s32(int a, int b, bool *is_first) { return (*is_first = a op b) ? a : b; }                    \
  inline unsigned vib##name##_u32(unsigned a, unsigned b, bool *is_first) { return (*is_first = a op b) ? a : b; }     \
  PW_WITH_FLAGS(vib##name##_s16x2, name, std::int16_t, op) PW_WITH_FLAGS(vib##name##_u16x2, name, std::uint16_t, op)

PW_EXTREME(max, >=)
PW_EXTREME(min, <=)

#undef PW_EXTREME
#undef PW_WITH_FLAGS
#undef PW_THREE_WAY
#undef PW_THREE
#undef PW_ORDER
#undef PW_COMPARE
#undef PW_BOTH
#undef PW_BINARY
#undef PW_UNARY
#undef PW_WIDTHS

}  // namespace pw
