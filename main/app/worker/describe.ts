// What a folder is: a port, a source with its likely target, or code that needs no porting.
import fs from 'node:fs';
import path from 'node:path';
import type { ProjectInfo } from '../../../preload/types';
import { openProject } from '../../build/project';
import { frameworksIn } from '../../build/python';
import { UsageError } from '../../errors';
import { isPort, openPort } from '../../port';
import type { Model } from '../../toolchains/types';
import type { Target } from '../../translate/types';
import type { TaskContext } from './protocol';

const USUAL_TARGET: Partial<Record<Model, Target>> = { cuda: 'sycl', openacc: 'openmp' };

export async function describe(chosen: string, { emit }: TaskContext): Promise<ProjectInfo> {
  if (!fs.existsSync(chosen)) {
    throw new UsageError(`${chosen} does not exist. If it was moved, open it from its new place.`);
  }
  const real = fs.realpathSync(chosen);
  const folder = fs.statSync(real).isDirectory() ? real : path.dirname(real);
  if (isPort(folder)) {
    const { source, target, options, folder: chosenFolder } = openPort(folder).manifest;
    return { name: path.basename(source), source, port: folder, folder: chosenFolder, model: target, target, options };
  }
  emit('project:reading', path.basename(folder));
  const { model, code } = await openProject(folder);
  // TensorFlow scripts run as they are.
  const target = model === 'python' && frameworksIn(code).includes('torch') ? 'xpu' : USUAL_TARGET[model];
  return { name: path.basename(folder), source: folder, folder: '', model, target, options: {} };
}
