import type { Environment } from '../jobs/host';
import type { Device } from './types';

/** Makes a GPU the first that its vendor's runtime sees. The first leaves the others visible, for programs that use several. */
export function putFirst(device: Device): Environment {
  const index = device.id.split(':')[1];
  if (device.kind !== 'gpu') return {};
  if (device.vendor === 'nvidia') {
    return {
      CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
      ...(index === '0' ? {} : { CUDA_VISIBLE_DEVICES: device.uuid ?? index }),
    };
  }
  return index === '0' ? {} : { [device.vendor === 'amd' ? 'HIP_VISIBLE_DEVICES' : 'ZE_AFFINITY_MASK']: index };
}
