import type { Family } from '../family';
import { acpp } from './acpp';
import { icpx, intelLlvm } from './dpcpp';
import { gcc } from './gcc';
import { hipcc } from './hipcc';
import { nvcc } from './nvcc';

/** In the order in which they are tried when none is named. */
export const FAMILIES: Family[] = [icpx, intelLlvm, acpp, nvcc, hipcc, gcc];
