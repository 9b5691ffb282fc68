import type { JobContext } from '../jobs/context';
import { compile } from './compile';
import { planBuild, Session } from './plan';
import { openProject } from './project';
import { readSettings } from './settings';
import type { BuildRequest, BuildResult } from './types';

export async function build(request: BuildRequest, context: JobContext): Promise<BuildResult> {
  const project = await openProject(request.folder);
  const settings = await readSettings(project.root);
  return (await compile(await planBuild(new Session(context), project, settings.port, request), context)).result;
}
