import { expect, test } from 'vitest';
import { ported } from './port-text';

const OWNER = 'struct S { ~S() { release(); } };';

test.each([
  [OWNER, 'S s', 'S &&s'],
  ['struct S { S(const S &); };', 'int n, const S s', 'int n, const S &&s'],
  ['struct S { thrust::device_vector<int> v; };', 'S s', 'S &&s'],
  [`${OWNER} using T = S;`, 'T', 'T &&'],
])('with %s, a kernel of (%s) gets the bytes', (types, before, after) => {
  expect(ported(`${types} __global__ void k(${before}) {}`)).toContain(`void k(${after}) {}`);
});

test.each([
  ['struct S { S(int); ~S() {} };', 'S s'],
  ['struct S { S(const S &) = default; ~S() = default; };', 'S s'],
  [OWNER, 'S *s, S &t, View<S> v, int S'],
  [`${OWNER} struct T { S *s; static S all; };`, 'T t'],
  [`${OWNER} __global__ void k(S); auto chosen = k;`, 'S s'],
])('with %s, a kernel of (%s) stays as it is', (types, parameters) => {
  expect(ported(`${types} __global__ void k(${parameters}) {}`)).toContain(`void k(${parameters}) {}`);
});
