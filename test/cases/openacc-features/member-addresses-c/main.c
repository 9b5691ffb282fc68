#include <stdio.h>
#include <stdlib.h>

typedef struct { int *cells, *halo; } Grid;

static void fill(int *on_device, int n, int value) {
#pragma acc parallel loop deviceptr(on_device)
  for (int i = 0; i < n; i++) on_device[i] = value + i;
}

int main(void) {
  Grid grid = {calloc(4, sizeof(int)), calloc(4, sizeof(int))}, *own = &grid;
#pragma acc enter data copyin(grid.cells[0:4], grid.halo[0:4])
#pragma acc host_data use_device(own->cells, own->halo)
  {
    fill(own->cells, 4, 10);
    fill(&own->halo[2], 2, 20);
  }
  printf("host %d %d\n", grid.cells[3], grid.halo[3]);
#pragma acc exit data copyout(grid.cells[0:4], grid.halo[0:4])
  printf("back %d %d\n", grid.cells[3], grid.halo[3]);
}
