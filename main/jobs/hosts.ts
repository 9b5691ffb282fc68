import { UsageError } from '../errors';
import type { Config, HostSettings } from './config-schema';
import { cachePath } from './folders';
import type { Host } from './host';
import { localHost } from './local';
import { throughSlurm } from './slurm';
import { connect } from './ssh';

/** A host of the user's config; else `slurm` is this machine's cluster, and any other name goes to `ssh`. */
export function hostSettings(id: string, config: Config): HostSettings {
  if (!/^\w[\w.@+:/-]*$/.test(id)) throw new UsageError(`"${id}" is no host. Give a name that \`ssh\` knows.`);
  const unlisted: HostSettings = id === 'slurm' ? { id, slurm: {} } : { id, ssh: id };
  return config.hosts.find((host) => host.id === id) ?? unlisted;
}

export async function openHost(id: string, config: Config, signal?: AbortSignal): Promise<Host> {
  if (id === 'local') return localHost;
  const settings = hostSettings(id, config);
  const host = settings.ssh ? await connect(settings, signal) : { ...localHost, id, copies: settings.folder };
  return settings.slurm ? throughSlurm(host, settings.slurm, `${host.copies ?? cachePath()}/jobs`) : host;
}
