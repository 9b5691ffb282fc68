import type { Family } from '../family';
import { acpp } from './acpp';
import { clang } from './clang';
import { icpx, intelLlvm } from './dpcpp';
import { gcc } from './gcc';
import { hipcc } from './hipcc';
import { nvcc } from './nvcc';
import { python } from './python';
import { cray, icx, nvc } from './vendor-offload';

/** In the order in which they are tried when none is named. */
export const FAMILIES: Family[] = [icpx, intelLlvm, acpp, nvcc, hipcc, cray, nvc, clang, icx, gcc, python];
