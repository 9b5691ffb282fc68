#include <cstdio>

int main(int count, char **) { std::printf("%d\n", 42 * count); }
