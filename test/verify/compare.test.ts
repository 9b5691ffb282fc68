import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts } from '../../main/verify/compare';
import { ownComplaint } from '../../main/verify/self-check';

const compare = (expected: string, actual: string, options = {}) =>
  compareTexts('output', { bytes: Buffer.from(expected) }, { bytes: Buffer.from(actual) }, options);

test.each([
  ['rounding', 'sum = 1.0000001', 'sum = 1.0000003'],
  ['a last printed digit', 'centre 23.3738', 'centre 23.3739'],
  ['a Fortran exponent', ' energy  1.2500000D+03', ' energy 1250.0001'],
  ['a real with no decimals', ' sum 469138125.00000000 done', ' sum 469138125. done'],
  ['rounding noise in an error', 'max error: 1.2e-07', 'max error: 2.4e-07'],
  ['zero of either sign', 'x = -0.000000', 'x = 0.000000'],
  ['line ends and a BOM', '\uFEFFsum: 3\r\n', 'sum: 3\n'],
  ['saved UTF-16', Buffer.from('\uFEFFsum: 3\r\n', 'utf16le'), 'sum: 3\n'],
  ['colours', '\x1b[32mPASSED\x1b[0m', 'PASSED'],
  ['timings', 'Kernel time: 1.5 ms (20.1 GB/s)\nsum: 3', 'Kernel time: 90 ms (0.3 GB/s)\nsum: 3'],
  ['a timing beside a result', 'checksum 17, took 0.31 s', 'checksum 17, took 4.02 s'],
  ['a column of timings', 'size  time(ms)  norm\n64  0.12  1.5', 'size  time(ms)  norm\n64  9.50  1.5'],
  ['a list of timings', 'Timings: setup 0.1, solve 2.5\nsum: 3', 'Timings: setup 0.4, solve 9.0\nsum: 3'],
  ['a time for each call', 'Wall time: 4.0 s, 0.04 per call\nsum: 3', 'Wall time: 9.0 s, 0.09 per call\nsum: 3'],
  ['a label after its time', '0.25 # elapsed (ms)\nsum: 3', '0.75 # elapsed (ms)\nsum: 3'],
  ['units as labels', 'speedup: MB/s=1.5 GFLOP/s=2.5\nsum: 3', 'speedup: MB/s=7.5 GFLOP/s=9.5\nsum: 3'],
  ['a time for each item', 'ns/cell = 1.5\nsum: 3', 'ns/cell = 4.5\nsum: 3'],
  ['device names', 'Device: NVIDIA H100 80GB HBM3\nsum: 3', 'Device: AMD EPYC 7763 64-Core Processor\nsum: 3'],
  ['dates', 'Mon Jan  4 10:00:00 2027\nsum: 3', 'Tue Jan  5 11:30:09 2027\nsum: 3'],
])('accepts %s', (_, expected, actual) => {
  const { difference, lines } = compare(expected, actual);
  expect(difference).toBeUndefined();
  expect(lines).toBeGreaterThan(0);
});

test.each([
  ['an integer that is off by one', 'count 100000000000000001', 'count 100000000000000002'],
  ['a float beyond the tolerance', 'sum = 1.0000', 'sum = 1.0010'],
  ['tiny results', 'charge 1.6e-19', 'charge 3.2e-19'],
  ['a last digit of few', 'ratio 0.5', 'ratio 0.6'],
  ['an error that grew', 'max error: 1.2e-07', 'max error: 3.1e-02'],
  ['a NaN', 'sum = 1.5', 'sum = -nan'],
  ['a NaN on both sides', 'sum = nan', 'sum = nan'],
  ['a NaN beside a timing', 'took 3 ms, norm 1.0', 'took 3 ms, norm nan'],
  ['an infinity', 'sum = 1e38', 'sum = inf'],
  ['a missing line', 'a 1\nb 2\n', 'a 1\n'],
  ['an extra line', 'a 1\n', 'a 1\nb 2\n'],
  ['no output', 'a 1\n', ''],
  ['another word', 'Test PASSED', 'Test FAILED'],
  ['a result beside a timing', 'checksum 17, took 0.31 s', 'checksum 18, took 0.31 s'],
  ["a result in a timing's table", 'size  time(ms)  norm\n64  0.12  1.5', 'size  time(ms)  norm\n64  0.12  1.6'],
  ["the model's own time", 'final time: 10.0 s', 'final time: 12.0 s'],
  ['a result that is labelled with a device', 'GPU result: 41', 'GPU result: 42'],
  ["the model's time among its steps", 'step 7, time = 0.35', 'step 7, time = 0.70'],
  ["the model's own rate", 'wind: 3.5 cells/s', 'wind: 4.5 cells/s'],
  ['a speed in words', 'top 3.5 metres per second', 'top 4.5 metres per second'],
  ['a count of operations', 'tree ops = 120', 'tree ops = 121'],
  ['a plural in brackets', 'root(s): 1.5', 'root(s): 2.5'],
  ["a count in a timing's label", 'Kernel time (cells = 64): 3.0 ms', 'Kernel time (cells = 65): 3.0 ms'],
  ['a value after a list of timings', 'Time: setup 1.0 s, pressure 3.4', 'Time: setup 1.0 s, pressure 3.5'],
  ['a sum in a list of timings', 'Timings: setup 1.0, sum 3.4', 'Timings: setup 1.0, sum 3.5'],
  ['a hash', 'hash 0x1f3a', 'hash 0x1f3b'],
])('catches %s', (_, expected, actual) => {
  expect(compare(expected, actual).difference).toBeDefined();
});

test.each(['', 'Starting...\nDone.\n', 'Running on NVIDIA A100\nMatrix size: 512\nElapsed time: 3.2 ms\n'])(
  'finds no result in %j',
  (text) => expect(compare(text, text).lines).toBe(0),
);

test('a run can set its own tolerances, patterns and order', () => {
  const values = [{ pattern: '^drift', relative: 0.5 }];
  expect(compare('drift 1.0\nmass 1.0', 'drift 1.2\nmass 1.2', { values }).difference.actual.line).toBe(2);
  expect(compare('mass 1.00', 'mass 1.01', { relative: 0.02 }).difference).toBeUndefined();
  expect(compare('pid 1\nsum 2', 'pid 9\nsum 2', { ignore: ['^pid'] }).setAside).toMatchObject([{ reason: 'pattern' }]);
  expect(compare('time: 1 ms', 'time: 2 ms', { keep: ['^time'] }).difference).toBeDefined();
  expect(compare('a 1\nb 2', 'b 2\na 1', { anyOrder: true }).difference).toBeUndefined();
});

test('any changed value among timings is found, on its line', () => {
  const label = fc.constantFrom('sum', 'x[3] =', 'energy:', 'step 7 residual', 'pressure', 'GPU checksum =', 'mean');
  const row = fc.tuple(label, fc.integer({ min: 1, max: 1e6 }), fc.boolean(), fc.boolean());
  const property = fc.property(fc.array(row, { minLength: 1 }), fc.nat(), (rows, pick) => {
    const changed = pick % rows.length;
    const text = (time: number, fault: number) =>
      rows
        .map(([name, value, isFloat, isTimed], index) => {
          const shown = index === fault ? value * 2 : value;
          return `${name} ${isFloat ? (shown / 7).toExponential(6) : shown}${isTimed ? `, took ${time} ms` : ''}`;
        })
        .join('\n');
    expect(compare(text(1.5, -1), text(80.25, -1)).difference).toBeUndefined();
    expect(compare(text(1.5, -1), text(80.25, changed)).difference?.actual.line).toBe(changed + 1);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('any text is compared without a crash, and only a NaN makes it differ from itself', () => {
  const piece = fc.constantFrom(...'time ms : = , | ( ) % 1 2.5 e-3 - . 0x sum NVIDIA GB/s \n \t é'.split(' '), ' ');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 60 }), (text) => !compare(text, text).difference),
    { seed: 4, numRuns: 2000 },
  );
});

test.each([
  ['Result = FAIL', true],
  ['Verification failed', true],
  ['0 FAILED, 12 passed', false],
  ['Failed: 0', false],
])("a program's own word: %s", (text, complains) => {
  expect(Boolean(ownComplaint([Buffer.from(text)], {}))).toBe(complains);
});
