import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toOpenMp } from '../../support/openmp';

const small = (min, max) => fc.integer({ min, max });
const subscript = fc.record({
  i: fc.constantFrom(0, 1, 1, 1, 2, -1, 4, 5),
  j: fc.constantFrom(0, 0, 1, 1, 2, -1),
  plus: small(-2, 2),
});
const loop = fc.record({ first: small(0, 2), count: small(2, 5), stride: fc.constantFrom(1, 1, 2, 3, -1, -2) });
const nest = small(1, 2).chain((rank) => {
  const element = fc.record({
    array: fc.constantFrom('a', 'a', 'b'),
    at: fc.array(subscript, { minLength: rank, maxLength: rank }),
  });
  const statement = fc.record({ store: element, read: element });
  return fc.record({
    rank: fc.constant(rank),
    i: loop,
    j: loop,
    body: fc.array(statement, { minLength: 1, maxLength: 2 }),
  });
});

const valuesOf = ({ first, count, stride }) => Array.from({ length: count }, (_, step) => first + step * stride);
const indexText = ({ i, j, plus }) => `${i} * i + (${j}) * j + ${plus + 50}`;

const LANGUAGES = {
  C({ rank, i, j, body }) {
    const element = ({ array, at }) => array + at.map((one) => `[${indexText(one)}]`).join('');
    const head = (name, one) =>
      `for (int ${name} = ${one.first}; ${name} ${one.stride > 0 ? '<=' : '>='} ${valuesOf(one).at(-1)}; ${name} += ${one.stride})`;
    const statements = body.map(({ store, read }) => `${element(store)} = ${element(read)} + 1;`);
    const shape = '[200]'.repeat(rank);
    return {
      'a.c': `int a${shape}, b${shape};\nvoid f() {\n#pragma acc kernels\n${head('i', i)}\n${head('j', j)} {\n${statements.join('\n')}\n}\n}\n`,
    };
  },
  Fortran({ rank, i, j, body }) {
    const element = ({ array, at }) => `${array}(${at.map(indexText).join()})`;
    const head = (name, one) => `do ${name} = ${one.first}, ${valuesOf(one).at(-1)}, ${one.stride}`;
    const statements = body.map(({ store, read }) => `${element(store)} = ${element(read)} + 1`);
    const shape = Array(rank).fill(200).join();
    return {
      'a.f90': `subroutine f(a, b)\ninteger :: a(${shape}), b(${shape}), i, j\n!$acc kernels\n${head('i', i)}\n${head('j', j)}\n${statements.join('\n')}\nend do\nend do\n!$acc end kernels\nend\n`,
    };
  },
};

/** Whether two iterations reach one element and one of them stores it. `owner` names an iteration, and `phase` those that may overlap. */
function races(program, owner, phase) {
  const touches = valuesOf(program.i).flatMap((i) =>
    valuesOf(program.j).flatMap((j) =>
      program.body.flatMap(({ store, read }) =>
        [store, read].map(({ array, at }, position) => ({
          place: `${phase(i)} ${array} ${at.map((one) => one.i * i + one.j * j + one.plus)}`,
          owner: owner(i, j),
          stores: position === 0,
        })),
      ),
    ),
  );
  return touches.some(
    (one) => one.stores && touches.some(({ place, owner }) => place === one.place && owner !== one.owner),
  );
}

test.each(Object.keys(LANGUAGES))(
  'a loop in %s `kernels` runs in parallel only if no two iterations clash',
  (language) => {
    const seen = { outer: 0, inner: 0 };
    const property = fc.property(nest, (program) => {
      const { text } = toOpenMp(LANGUAGES[language](program));
      const above = (name) =>
        new RegExp(`omp (.*(?:distribute|parallel|simd).*)\\n\\s*(?:for \\(int|do) ${name} `).exec(text)?.[1];
      if (above('i')) {
        seen.outer++;
        expect(
          races(
            program,
            (i) => i,
            () => 0,
          ),
          text,
        ).toBe(false);
      }
      if (above('j') || above('i')?.includes('collapse')) {
        seen.inner++;
        expect(
          races(
            program,
            (_, j) => j,
            (i) => i,
          ),
          text,
        ).toBe(false);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 1000 });
    expect(Math.min(seen.outer, seen.inner)).toBeGreaterThan(50);
  },
);
