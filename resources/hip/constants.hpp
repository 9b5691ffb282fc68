// HIP's mathematical constants. HIP 5.2 has no header for them, and gets the common ones from here.
#pragma once
#include <hip/hip_runtime.h>

#include "platform.hpp"

#if __has_include(<hip/hip_math_constants.h>)
#include <hip/hip_math_constants.h>
#else
#include <float.h>
#include <math.h>
#define HIP_INF __builtin_inf()
#define HIP_INF_F __builtin_inff()
#define HIP_NAN __builtin_nan("")
#define HIP_NAN_F __builtin_nanf("")
#define HIP_MAX_NORMAL_F FLT_MAX
#define HIP_MIN_DENORM_F __FLT_DENORM_MIN__
#define HIP_ZERO_F 0.0f
#define HIP_ONE_F 1.0f
#define HIP_PI M_PI
#define HIP_PI_F float(M_PI)
#define HIP_PIO2 M_PI_2
#define HIP_PIO2_F float(M_PI_2)
#define HIP_PIO4 M_PI_4
#define HIP_PIO4_F float(M_PI_4)
#define HIP_SQRT_TWO M_SQRT2
#define HIP_SQRT_TWO_F float(M_SQRT2)
#define HIP_SQRT_HALF M_SQRT1_2
#define HIP_SQRT_HALF_F float(M_SQRT1_2)
#define HIP_LN2 M_LN2
#define HIP_LN2_F float(M_LN2)
#define HIP_L2E M_LOG2E
#define HIP_L2E_F float(M_LOG2E)
#endif
