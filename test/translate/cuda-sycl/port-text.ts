import { translateCudaToSycl } from '../../../main/translate/cuda-sycl';
import { portTextsWith } from '../../support/port-text';

export const portTexts = (sources, renames?) => portTextsWith(translateCudaToSycl, sources, renames);

/** One file's port, without the lines that bring in the support header. */
export const ported = (text) => portTexts({ 'a.cu': text }).files['a.cu'].replace(/^#include "portwright.*\r?\n/m, '');

export const notesOf = (text) => portTexts({ 'a.cu': text }).notes.map(({ code, line }) => `${line}: ${code}`);
