import path from 'node:path';
import { preloader } from '../toolchains/preload';
import type { Plan } from './plan';

/** Where a port is built in place, a write to its linked data would land in the source. It gets a copy then instead. */
export async function guardingSource(plan: Plan): Promise<Plan> {
  const { project, host, root, choice } = plan;
  const { manifest } = project;
  const links = Object.values(manifest?.files ?? {}).some(({ kind, hash }) => kind === 'link' && path.isAbsolute(hash));
  if (!links || root !== project.root) return plan;
  const preload = await preloader(host, choice.toolchain, 'own-copy', ['cc', 'own-copy.c']);
  const env = preload({ ...choice.toolchain.env, PORTWRIGHT_SOURCE: path.join(manifest!.root, '/') });
  return { ...plan, choice: { ...choice, toolchain: { ...choice.toolchain, env } } };
}
