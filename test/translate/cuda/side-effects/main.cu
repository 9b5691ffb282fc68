// Side effects in several arguments of one call. expected.txt is what this prints under nvcc with GCC.
#include "shared.h"

#include <cstdio>
#include <cstring>
#include <functional>
#include <memory>
#include <random>
#include <sstream>

#define POINT make_int2(rand() % 100, rand() % 100)
#define PLACE(point) point = make_int2(rand() % 100, rand() % 100)
#define SHOW_TWO(name) do { int high = 1; printf("%s: %d %d\n", name, high++, high++); } while (0)
#define SHOW(...) printf(__VA_ARGS__)
#define TWICE(value) ((value) + (value))
#define DIFFERENCE(a, b) ((a) - (b))
#define EACH(i, n) for (int i = 0; i < n; i++)
#define DIGIT rand() % 10

static int joined(int high, int low) { return 100 * high + low; }
static unsigned first_seed = 5;
static std::minstd_rand engine(first_seed);
static int digit() { return engine() % 10; }
static int counter = 0;
static int next() { return ++counter; }
static int peek() { return counter; }
static int ticket() { static int last = 0; return last += 3; }
static int take(const int *&cursor) { return *cursor++; }
static int scramble(unsigned *seed) { return (*seed = *seed * 5 + 1) % 100; }
static std::unique_ptr<int> boxed() { return std::make_unique<int>(next()); }
static int unboxed(std::unique_ptr<int> high, std::unique_ptr<int> low) { return joined(*high, *low); }
template <class T> T read(std::istream &in) { T value; in >> value; return value; }

struct Reader {
  int cells[4] = {1, 2, 3, 4}, position = 0;
  int next() { return cells[position++]; }
  int &slot() { return cells[position++]; }
  int two() { return joined(cells[this->position++], cells[this->position++]); }
  int where() const { return position; }
};
static void set(int &high, int &low) { high = 8, low = 9; }

struct Stepper {
  int value = 0;
  int operator()() { return value += 7; }
};

struct Start {
  Start() : point(make_int2(rand() % 100, rand() % 100)) {}
  int2 point;
};

static void draws(int argc) {
  if (joined(rand() % 100, rand() % 100) % 2) puts("if: odd");
  else if (joined(rand() % 100, rand() % 100) % 2) puts("if: even, odd");
  else puts("if: even, even");
  int rounds = 0, last = 0;
  while (rounds++ < 50 && (last = joined(rand() % 100, rand() % 100)) < 9000) {}
  printf("while: %d %d\n", rounds, last);
  for (int i = joined(rand() % 2, rand() % 9); i < 300; i += joined(1 + rand() % 2, rand() % 9)) printf("for: %d\n", i);
  const int chosen = argc > 1 ? joined(rand() % 9, rand() % 9) : joined(rand() % 100, rand() % 100);
  printf("branches: %d %d %d\n", chosen, argc > 1 ? rand() : 0, argc ? rand() % 100 : 0);
  int limit = 50 + rand() % 9, below = joined(rand() % limit, take_from_c(rand() % limit));
  static const int once = joined(rand() % 100, rand() % 100);
  printf("declared: %d %d\n", below, once);

  int2 first = POINT, second;
  if (argc) PLACE(second);
  const int2 third = Start().point;
  printf("macros: %d %d %d\n", joined(first.x, first.y), joined(second.x, second.y), joined(third.x, third.y));
  SHOW("forwarded: %d %d\n", 2 * DIGIT, DIGIT);
  printf("repeated: %d %d\n", TWICE(joined(rand() % 10, rand() % 10)), 0);
  printf("operands: %d %d\n", DIFFERENCE(rand() % 100, rand() % 100), TWICE(rand() % 10));
  EACH(i, 2) printf("loop macro: %d %d\n", rand() % 100, rand() % 100);
  EACH(i, 2) if (joined(rand() % 100, rand() % 100) < 5000) puts("loop macro: low");
  printf("in C: %d %d\n", pair_from_c(), pair_from_header());

  printf("engine: %d %d %d\n", digit(), digit(), int(engine() % 100));
  std::bernoulli_distribution never(0), fair(0.5);
  printf("second declared: %d %d %d %d\n", fair(engine), fair(engine), fair(engine), fair(engine));
  auto other = std::minstd_rand(9);
  printf("auto: %d %d\n", int(other() % 100), int(other() % 100));
  auto roll = std::bind(std::bernoulli_distribution(), std::minstd_rand(3));
  printf("bound: %d %d %d %d\n", roll(), roll(), roll(), roll());
}

static void counts() {
  const int squares[] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121};
  int i = 0;
  printf("counts: %d %d\n", i++, i++);
  printf("elements: %d %d %d\n", squares[i++], squares[++i], squares[i]);
  printf("read first: %d %d\n", squares[i], squares[i--]);
  const int *cursor = squares;
  printf("pointers: %d %d\n", *cursor++, *cursor++);
  printf("by reference: %d %d\n", take(cursor), take(cursor));
  SHOW_TWO("in a macro");
  auto step = [&] { return squares[i++]; };
  printf("lambda: %d %d\n", step(), step());
}

static void calls() {
  printf("global: %d %d %d %d\n", peek(), next(), next(), counter);
  printf("static: %d %d\n", ticket(), ticket());
  printf("other file: %d %d\n", serial_from_c(), serial_from_c());
  unsigned seed = 1;
  printf("pointer: %u %d %d\n", seed, scramble(&seed), scramble(&seed));
  printf("moved: %d\n", unboxed(boxed(), boxed()));

  Reader reader;
  printf("members: %d %d %d\n", reader.next(), reader.where(), reader.next());
  set(reader.slot(), reader.slot());
  printf("references: %d %d\n", reader.cells[2], reader.cells[3]);
  printf("own member: %d\n", Reader().two());
  Stepper stepper;
  printf("functor: %d %d\n", stepper(), stepper());

  std::istringstream in("1.5 2.5");
  const float2 point = make_float2(read<float>(in), read<float>(in));
  printf("stream: %g %g\n", point.x, point.y);
  char words[] = "11 22 33";
  strtok(words, " ");
  printf("tokens: %d %d\n", atoi(strtok(NULL, " ")), atoi(strtok(NULL, " ")));
}

int main(int argc, char **) {
  srand(7);
  draws(argc);
  counts();
  calls();
}
