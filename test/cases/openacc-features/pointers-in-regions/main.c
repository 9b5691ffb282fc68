/* Pointers that a compute construct sets, and one that leads nowhere. */
#include <stdio.h>

typedef struct {
  int scale;
} Settings;

static void add(int n, int *sums, const int *extra) {
#pragma acc parallel loop copy(sums[0:n]) no_create(extra[0:n]) firstprivate(n)
  for (int i = 0; i < n; i++) sums[i] += n > 99 ? extra[i] : 1;
}

int main(void) {
  int table[4][8] = {{0}};
#pragma acc kernels copy(table)
  for (int row = 0; row < 4; row++) {
    Settings own, *settings;
    settings = &own;
    own.scale = row;
#pragma acc loop independent
    for (int i = 0; i < 8; i++) table[row][i] = settings->scale * i;
  }
  printf("%d %d\n", table[2][7], table[3][7]);

  const char *mark = NULL;
#pragma acc serial copy(mark)
  mark = (const char *)8;
  printf("%d\n", mark == (const char *)8);

  add(8, table[1], NULL);
  printf("%d\n", table[1][7]);
  return 0;
}
