/* Before release 14, GCC runs target regions on the host when it finds no device, even if offload is mandatory. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Weak, since a build may link this into programs that have no OpenMP. */
extern int omp_get_num_devices(void) __attribute__((weak));

__attribute__((constructor)) static void require_device(void) {
  const char *offload = getenv("OMP_TARGET_OFFLOAD");
  if (!offload || strcasecmp(offload, "mandatory") != 0 || !omp_get_num_devices || omp_get_num_devices() > 0) return;
  fputs("OMP_TARGET_OFFLOAD is MANDATORY, and libgomp finds no device. Check the GPU's driver and libgomp's plug-in.\n", stderr);
  exit(1);
}
