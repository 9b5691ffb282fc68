interface PortedLibrary {
  header: RegExp;
  /** The header that takes its place, and includes those of `topics` that the project uses. */
  front: string;
  topics: string[];
}

export const LIBRARIES: PortedLibrary[] = [
  {
    header: /^(?:cub|thrust)\//,
    front: 'parallel.hpp',
    topics: 'group_algorithms group_items sub_group_algorithms iterators algorithms containers device_wide'.split(' '),
  },
  { header: /^cublas_(?:v2|api)\.h$/, front: 'linear_algebra.hpp', topics: ['blas'] },
  { header: /^cufft\.h$/, front: 'transforms.hpp', topics: ['fft'] },
  {
    header: /^curand(?:_kernel)?\.h$/,
    front: 'random_numbers.hpp',
    topics: ['random', 'random_state', 'random_status'],
  },
];

export const PORTED_HEADER = new RegExp(LIBRARIES.map(({ header }) => header.source).join('|'));

/** Macros by which code learns that a library is there, and those that the counterparts define. */
export const LIBRARY_GUARDS: Readonly<Record<string, string>> = {
  CUBLAS_API_H_: 'PW_BLAS',
  CUBLAS_V2_H_: 'PW_BLAS',
  _CUFFT_H_: 'PW_FFT',
  CURAND_H_: 'PW_RANDOM',
};

export const isPortedLibrary = (header: string): boolean => PORTED_HEADER.test(header);
