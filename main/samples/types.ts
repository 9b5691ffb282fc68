export interface Sample {
  /** A bundled sample's name, or an oneAPI sample's path in its checkout. */
  id: string;
  origin: 'bundled' | 'oneapi';
  name: string;
  description: string;
  folder: string;
  /** `CUDA`, `SYCL`, `C++`, `C`, `Fortran`, `Python`. */
  languages: string[];
  /** `CPU`, `GPU`. */
  devices: string[];
  categories: string[];
  /** The components that it says it needs besides a compiler. */
  needs: string[];
}

export interface SampleFilter {
  search?: string;
  language?: string;
  device?: string;
}
