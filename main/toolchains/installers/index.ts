import type { Installer } from '../installer';
import { hip } from './hip';
import { sycl } from './sycl';

export const INSTALLERS: Installer[] = [sycl, hip];
