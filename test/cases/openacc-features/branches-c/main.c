// Every `#if` here cuts through a construct, and the build takes the later branch.
#include <stdio.h>
#define N 70

static int a[N][N];

static int total(void) {
  int sum = 0;
#pragma acc update self(a)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) sum += a[i][j] * (i + 2 * j);
  return sum;
}

int main(void) {
  int i, j, t;
#pragma acc enter data copyin(a)
#pragma acc parallel loop collapse(2) present(a)
#ifdef BY_ROWS
  for (i = 0; i < N; i++) {
    for (j = 0; j < N; j++) {
#else
  for (j = 0; j < N; j++) {
    for (i = 0; i < N; i++) {
#endif
      a[i][j] = i - j;
    }
  }
  printf("exchanged %d\n", total());

#pragma acc kernels present(a)
#ifdef THREE_DIMENSIONS
  for (int k = 0; k < 1; k++)
#endif
    for (i = 0; i < N; i++) a[i][3] = 5;
  printf("optional %d\n", total());

#ifdef EXPLICIT
#pragma acc parallel present(a)
#else
#pragma acc kernels present(a)
#endif
  {
#pragma acc loop independent
    for (i = 0; i < N; i++) {
      t = a[i][0];
      a[i][1] = t * t;
    }
  }
  printf("either %d\n", total());
  return 0;
}
