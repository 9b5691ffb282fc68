// What the calls that generate random numbers return.
#pragma once
#define PW_RANDOM

namespace pw {

// The numbers are the ones that the original program saw.
enum random_status {
  random_success = 0, random_version_mismatch = 100, random_not_initialized, random_allocation_failed, random_type_error,
  random_out_of_range, random_length_not_multiple, random_double_precision_required, random_launch_failure = 201,
  random_preexisting_failure, random_initialization_failed, random_arch_mismatch, random_internal_error = 999,
};

}  // namespace pw
