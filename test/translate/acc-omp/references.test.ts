import { describe, expect, test } from 'vitest';
import { LOOP, toOpenMp } from '../../support/openmp';

describe('a choice between references, which GCC miscompiles in a lane', () => {
  const ported = (head, value) =>
    toOpenMp({
      'a.cpp': `#include <algorithm>\n${head}\nint a[9];\nvoid f() {\n#pragma acc parallel loop\nfor (int i = 0; i < 9; i++) a[i] = ${value};\n}\n`,
    });

  test('is made by value where the loop itself calls the standard function', () => {
    const { text, directives } = ported('#define AT(i) a[i]', 'std::min<int>(std::max(AT(i), 3), 7)');
    expect([directives, text]).toEqual([[LOOP], expect.stringContaining('pw_min<int>(pw_max(AT(i), 3), 7)')]);
    expect(text).toContain('#include "portwright/offload.h"');
  });

  test.each([
    ['int g(int x) { return std::max(x, 3); }', 'g(i)'],
    ['const int &g(const int &x, const int &y) { return x < y ? y : x; }', 'g(i, 3)'],
    ['#define G(x) std::max(x, 3)', 'G(i)'],
    ['using std::max;', 'max(i, 3)'],
  ])('keeps the loop off the lanes after `%s`', (head, value) => {
    expect(ported(head, value).directives).toEqual(['target teams distribute parallel for']);
  });

  test('is not made by a function that takes values', () => {
    expect(ported('int max(int x, int y) { return x < y ? y : x; }', 'max(i, 3)').directives).toEqual([LOOP]);
  });
});
