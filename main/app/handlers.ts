import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BrowserWindow, clipboard, dialog, shell } from 'electron';
import type { ChannelOf, Input, Result } from '../../preload/channels';
import type { ProjectInfo } from '../../preload/types';
import { bundledSamples } from '../samples';
import { TARGET_NAMES } from '../translate';
import { folderFor, freshFolder } from './new-folders';
import type { Projects } from './projects';
import type { Shells } from './shells';
import type { UserState } from './user-state';
import type { Workers } from './workers';

export interface Services {
  window: BrowserWindow;
  state: UserState;
  workers: Workers;
  projects: Projects;
  shells: Shells;
}

type MainHandlers = {
  [Name in ChannelOf<'main'>]: (input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
};

/** The requests that need a dialog, a pty or the user's state. Only here does a path from outside a project come in. */
export function mainHandlers({ window, state, workers, projects, shells }: Services): MainHandlers {
  const chooseFolder = async (title: string): Promise<string | undefined> =>
    (await dialog.showOpenDialog(window, { title, properties: ['openDirectory', 'createDirectory'] })).filePaths[0];
  const checkout = (): string | undefined => [state.data.checkout].find((folder) => folder && fs.existsSync(folder));
  /** Portwright wrote all that is in it, so there is nothing to ask about. */
  const ownProject = async (folder: Promise<string>): Promise<ProjectInfo> => {
    const project = await projects.open(await folder);
    projects.trust();
    return project;
  };

  return {
    'app:state': () => ({
      home: os.homedir(),
      targetNames: TARGET_NAMES,
      recent: state.data.recent,
      opening: projects.first?.name,
    }),
    'app:cancel': (name) => workers.cancel(name),
    'app:open-link': (address) => shell.openExternal(address),
    'clipboard:read': () => clipboard.readText(),
    'clipboard:write': (text) => clipboard.writeText(text),

    'project:first': () => projects.takeFirst(),
    'project:choose': async () => {
      const folder = await chooseFolder('Open a source folder or a port');
      return folder === undefined ? undefined : projects.open(folder);
    },
    'project:new': async () => {
      const chosen = await chooseFolder('Where should the new project go?');
      return chosen === undefined
        ? undefined
        : ownProject(workers.call('create-project', folderFor('sycl-project', chosen)));
    },
    'project:reopen': (key) => projects.reopen(key),
    'project:forget': (key) => projects.forget(key),
    'project:close': () => projects.close(),
    'project:trusted': () => projects.isTrusted(),
    'project:trust': () => projects.trust(),

    'port:destination': async ({ choose }) =>
      projects.destination(choose ? await chooseFolder('Where should the port go?') : undefined),
    'port:choose-folder': async () => {
      const folder = await chooseFolder('Choose a folder');
      projects.picked.add(folder);
      return folder;
    },
    'port:switch': (target) => projects.switchTarget(target),
    'port:run': (options) => projects.port(options),
    'port:export': async (format) => {
      const { name, target } = projects.required();
      const { filePath } = await dialog.showSaveDialog(window, {
        defaultPath: path.join(os.homedir(), `${name}-${target}.${format}`),
        properties: ['showOverwriteConfirmation'],
      });
      if (!filePath) return undefined;
      await workers.call('export', { format, file: filePath }, projects.current, true);
      return filePath;
    },

    'scan:outlook': (request) => {
      projects.requirePickedFolders(request.options);
      return workers.call('scan:outlook', request, projects.current, true);
    },

    'samples:bundled': () => bundledSamples(),
    'samples:list': (filter) => workers.call('samples', { ...filter, checkout: checkout() }),
    'samples:readme': (id) => workers.call('readme', { id, checkout: checkout() }),
    'samples:create': async (id) => {
      const isOurs = bundledSamples().some((sample) => sample.id === id);
      const folder = workers.call('create-sample', {
        id,
        folder: freshFolder(path.basename(id)),
        checkout: checkout(),
      });
      return isOurs ? ownProject(folder) : projects.open(await folder);
    },
    'samples:choose-checkout': async () => {
      const chosen = await chooseFolder('Choose a checkout of oneAPI-samples');
      if (chosen === undefined) return;
      await workers.call('samples', { checkout: chosen });
      state.update({ checkout: chosen });
    },
    'samples:clone': async () => state.update({ checkout: await workers.call('clone-samples', undefined) }),

    'job:debug': async (request) => {
      projects.requireTrust();
      return shells.open(await workers.call('debug-launch', request, projects.current), 'debugger');
    },
    'profile:open-report': async () => {
      projects.requireTrust();
      await shell.openExternal(pathToFileURL(await workers.call('profile-report', undefined, projects.current)).href);
    },

    'shell:adopt': () => shells.adopt(),
    'shell:open': async (choices) => {
      const launch = await workers.call(
        'shell-launch',
        { ...choices, untrusted: !projects.isTrusted() },
        projects.current,
      );
      return shells.open(launch, [choices.host, choices.toolchain].filter(Boolean).join(' ') || 'shell');
    },
    'shell:sign-in': async (host) => shells.open(await workers.call('sign-in-launch', host), `sign in to ${host}`),
    'shell:write': ({ id, data, binary }) => shells.write(id, binary ? Buffer.from(data, 'latin1') : data),
    'shell:resize': ({ id, cols, rows }) => shells.resize(id, cols, rows),
    'shell:acknowledge': ({ id, bytes }) => shells.acknowledge(id, bytes),
    'shell:close': (id) => shells.close(id),
  };
}
