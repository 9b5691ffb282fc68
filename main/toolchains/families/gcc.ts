import type { Family } from '../family';

export const gcc: Family = {
  id: 'gcc',
  models: ['plain', 'openacc'],
  compilers: ['g++'],
  version: (text) => (/Free Software Foundation/.test(text) ? /\) (\d[\d.]*)/.exec(text)?.[1] : undefined),
  deviceProblem: (_, { kind }) => (kind === 'cpu' ? null : 'GCC runs this code on the CPU.'),
  recipe: ({ compiler }, { model }) => ({
    compilers: {
      CXX: compiler,
      C: compiler.replace(/g\+\+(?=[^/]*$)/, 'gcc'),
      Fortran: compiler.replace(/g\+\+(?=[^/]*$)/, 'gfortran'),
    },
    flags: model === 'openacc' ? ['-fopenacc', '-foffload=disable'] : ['-fopenmp', '-foffload=disable'],
    variables: {},
  }),
  runEnvironment: () => ({}),
};
