/* A device's properties for C files. */
#pragma once
#include "c_api.h"
#include "device_properties.h"

#if defined(__cplusplus) && defined(PW_API_LEVEL)
#include "properties.hpp"
#endif

PW_C_FUNCTION(pw_error, get_device_properties, (pw_device_properties *result, int index), (result, index))
