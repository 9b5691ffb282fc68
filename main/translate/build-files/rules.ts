import type { NoteKind, Rule } from '../types';

export const BUILD_RULES: Record<string, Rule> = {
  'build-compiler': {
    title: "The target's compiler",
    why: 'Ported code is compiled and linked by a compiler for the target. Override its variables to choose another.',
  },
  'build-flag': {
    title: 'Compiler flag',
    why: 'A flag of the old compiler becomes its counterpart, or is dropped where the new one needs none.',
  },
  'build-file-name': {
    title: 'File name',
    why: 'The source has a new extension in the port.',
    plainRename: true,
  },
  'build-c-stays-c': {
    title: 'C stays C',
    why: "nvcc hands .c files to the host's C compiler. The new compiler would read them as C++.",
  },
  'build-toolkit': {
    title: 'No toolkit',
    why: "The port needs none of the old toolkit's languages, packages and libraries.",
  },
};

export const BUILD_NOTES = {
  'build-device-binary': {
    severity: 'check',
    title: 'The build makes a device binary',
    advice: 'Only CUDA loads such a file. Compile its kernels into the program and remove this step.',
  },
  'build-missing-file': {
    severity: 'check',
    title: 'The build needs a file that is not there',
    advice: 'Unless the build makes it, put it in the source and port again.',
  },
  'build-pytorch-extension': {
    severity: 'blocker',
    title: 'PyTorch builds this code as a CUDA extension',
    advice:
      "The build and the calls into ATen are not ported. For SYCL, use PyTorch's SyclExtension; PyTorch for ROCm builds the original as it is.",
  },
  'build-foreign-link': {
    severity: 'check',
    title: 'Another compiler links the program',
    advice: "Link with the target's compiler, and add that language's runtime library, such as -lgfortran.",
  },
} satisfies Record<string, NoteKind>;
