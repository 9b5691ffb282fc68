import type { Installer } from '../installer';
import { hip } from './hip';
import { openmp } from './openmp';
import { python } from './python';
import { sycl } from './sycl';

export const INSTALLERS: Installer[] = [sycl, hip, openmp, python];
