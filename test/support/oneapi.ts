import { folderWith } from './jobs';
import { SYCL_PREFIX } from './machine';
import { setvarsStandIn } from './setvars.js';

/** Gives the folder for ONEAPI_ROOT. */
export const oneApiStandIn = (files = {}) =>
  `${folderWith(Object.fromEntries(Object.entries({ 'setvars.sh': setvarsStandIn(SYCL_PREFIX), ...files }).map(([name, text]) => [`one api/${name}`, text])))}/one api`;
