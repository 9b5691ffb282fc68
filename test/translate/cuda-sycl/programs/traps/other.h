#pragma once

extern __device__ int table[4];
__device__ int fromOtherFile(int index);
__device__ int *dynamicCells();
void runUnoptimised(int *out);
