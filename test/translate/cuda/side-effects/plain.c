#include "shared.h"

static int serial;

int pair_from_c(void) { return side_by_side(rand() % 100, pair_from_header() % 100); }
int take_from_c(int value) { return value; }
int serial_from_c(void) { return ++serial; }
