// What a folder is: a port, a source with its likely target, or code that needs no porting.
import fs from 'node:fs';
import path from 'node:path';
import type { ProjectInfo } from '../../../preload/types';
import { openProject, type Project } from '../../build/project';
import { frameworksIn } from '../../build/python';
import { UsageError } from '../../errors';
import { isPort, openPort } from '../../port';
import { scan } from '../../scan';
import type { Model } from '../../toolchains/types';
import type { Target } from '../../translate/types';
import type { TaskContext } from './protocol';

const USUAL_TARGET: Partial<Record<Model, Target>> = { cuda: 'sycl', openacc: 'openmp' };

function likelyTarget({ root, model, code }: Project): Target | undefined {
  // TensorFlow scripts run as they are.
  if (model === 'python') return frameworksIn(code).includes('torch') ? 'xpu' : undefined;
  // Large OpenACC codes often have a few CUDA files too.
  if (model === 'cuda' && [...code.values()].some((text) => /(pragma\s+|\$)acc\b/i.test(text))) {
    const { openacc, cuda } = scan({ folder: root }).models;
    if ((openacc?.lines ?? 0) > (cuda?.lines ?? 0)) return 'openmp';
  }
  return USUAL_TARGET[model];
}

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
  const project = await openProject(folder);
  const target = likelyTarget(project);
  return { name: path.basename(folder), source: folder, folder: '', model: project.model, target, options: {} };
}
