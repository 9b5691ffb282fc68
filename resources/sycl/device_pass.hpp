// Some code of this port is chosen by __SYCL_DEVICE_ONLY__ or PW_DEVICE_LEVEL, which only a pass for the device sets.
#pragma once

#ifdef __ACPP__
#error "With AdaptiveCpp, kernels would take the host's #if branches. Rewrite those tests, then remove this line."
#endif
