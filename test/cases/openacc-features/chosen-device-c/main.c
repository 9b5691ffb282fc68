#include <openacc.h>
#include <stdio.h>

static void report(void) {
  if (acc_get_device_type() == acc_device_host) puts("host");
  else printf("accelerator %d\n", acc_get_device_num(acc_device_not_host));
}

int main(void) {
  acc_init(acc_device_host);
  report();
  acc_init(acc_device_not_host);
  report();
#pragma acc init device_num(1)
  report();
  acc_init_device(2, acc_get_device_type());
  report();
  return 0;
}
