// Random numbers drawn in several arguments of one call. expected.txt is what this prints under nvcc with GCC.
#include <cstdio>
#include <cstdlib>
#include <random>

#define DIGIT (rand() % 10)

static int below(int limit) { return rand() % limit; }
static int roll() { return below(6) + 1; }
static int joined(int high, int low) { return 100 * high + low; }

struct Pair {
  Pair(int first, int second) : first(first), second(second) {}
  int first, second;
};

__global__ void subtract(int *out, int a, int b) { *out = a - b; }
#define SUBTRACT(out, from) subtract<<<1, 1>>>(out, *from++, *from++)

int main(int argc, char **) {
  srand(7);
  const int2 plain = make_int2(rand() % 100, std::rand() % 100);
  printf("plain: %d %d\n", plain.x, plain.y);
  printf("nested: %d %d\n", joined(below(100), below(sizeof(float4))), joined(roll(), roll()) + DIGIT);

  int draw_1 = joined(rand() % 100, rand() % 100), other = joined(rand() % 100, rand() % 2 ? 1 : 2);
  const Pair built(DIGIT, DIGIT);
  const Pair braced{DIGIT, DIGIT};
  printf("declared: %d %d %d %d\n", draw_1, other, joined(built.first, built.second), joined(braced.first, braced.second));

  for (int i = 0; i < 2; i++) printf("loop: %d %d\n", DIGIT, DIGIT);
  switch (argc) {
    case 1: printf("case: %d %d\n", below(100), below(100));
    default: break;
  }
  [] { printf("lambda: %d %d\n", below(100), below(100)); }();

  std::minstd_rand engine(3);
  std::bernoulli_distribution coin;
  printf("engine: %d %d %d\n", int(engine() % 100), int(coin(engine)), int(engine() % 100));

  int *out;
  cudaMallocManaged(&out, sizeof *out);
  subtract<<<1, 1>>>(out, rand() % 100, rand() % 100);
  cudaDeviceSynchronize();
  printf("launch: %d\n", *out);
  const int numbers[] = {1, 10}, *next = numbers;
  SUBTRACT(out, next);
  cudaDeviceSynchronize();
  printf("launch in a macro: %d\n", *out);
}
