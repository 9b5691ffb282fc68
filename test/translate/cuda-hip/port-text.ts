import { translateCudaToHip } from '../../../main/translate/cuda-hip';
import { portTextsWith } from '../../support/port-text';

export { readSources } from '../../support/port-text';
export const portTexts = (sources, renames?) => portTextsWith(translateCudaToHip, sources, renames);
