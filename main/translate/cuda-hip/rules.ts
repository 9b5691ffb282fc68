import type { Rule } from '../types';

export const HIP_RULES = {
  'hip-name': {
    title: "HIP's name",
    why: 'HIP or its ROCm library has the same call, type or constant under this name.',
    plainRename: true,
  },
  'hip-include': {
    title: "HIP's headers",
    why: "nvcc includes CUDA's runtime and parts of the C library unasked, and hipcc does not. Headers in portwright/ hold what HIP lacks or does differently.",
  },
  'hip-arguments': {
    title: 'Arguments that HIP needs',
    why: "HIP lacks this C++ overload or default argument of CUDA's, on AMD or on NVIDIA GPUs.",
  },
  'hip-argument-order': {
    title: 'Order of arguments',
    why: 'GCC evaluates the last argument first and hipcc the first. Taken ahead, the side effects keep their order.',
  },
  'hip-warp': {
    title: 'Warps of 32 lanes',
    why: 'A wavefront may have 64 lanes. This form treats each half as one warp, with 32-bit masks, as the code expects.',
  },
  'hip-groups': {
    title: 'Cooperative groups of 32 lanes',
    why: "HIP's own groups span whole wavefronts and lack votes, reductions and scans.",
  },
  'hip-condition': {
    title: 'Compiler test',
    why: "HIP does not define CUDA's macros. With this one, each pass takes the branch that it took under nvcc.",
  },
  'hip-overload': {
    title: "The project's own overload",
    why: "HIP declares this function or operator too. The project's is the one that is called, as in CUDA.",
  },
  'hip-initializer': {
    title: 'Vector initialiser',
    why: 'CUDA sets the missing components to zero. HIP repeats a lone value, or rejects the list.',
  },
  'hip-index': {
    title: 'Index as a number',
    why: 'In HIP 5.2 threadIdx.x and its kin are objects, which printf, auto and templates do not convert.',
  },
  'hip-syntax': { title: 'Syntax that only nvcc takes', why: 'Clang, which hipcc calls, is stricter here.' },
  'hip-error-code': {
    title: 'Error code that HIP never returns',
    why: 'The label has no counterpart and cannot be reached.',
  },
  'hip-ptx': { title: 'Inline PTX as C++', why: 'AMD GPUs do not run PTX. These statements compute the same.' },
  'hip-stop': {
    title: 'Stops the build',
    why: 'The code below would compile and then hang or compute something else. Remove this line once it is rewritten.',
  },
  'project-rule': { title: 'Project rule', why: "One of the project's own renames.", plainRename: true },
} as const satisfies Record<string, Rule>;

export type HipRule = keyof typeof HIP_RULES;
