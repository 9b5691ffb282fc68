import type { Installer } from '../installer';
import { sycl } from './sycl';

export const INSTALLERS: Installer[] = [sycl];
