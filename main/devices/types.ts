export type Vendor = 'nvidia' | 'amd' | 'intel' | 'other';

/** One physical device, however many tools and back ends list it. */
export interface Device {
  /** `cpu`, or the vendor and its own index: `nvidia:0`, `amd:1`, `intel:0`. */
  id: string;
  kind: 'cpu' | 'gpu' | 'accelerator';
  name: string;
  vendor: Vendor;
  /** As compilers name it: `sm_90`, `gfx90a`. */
  arch?: string;
  uuid?: string;
  memoryMiB?: number;
  driver?: string;
}
