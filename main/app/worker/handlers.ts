import { build } from '../../build/build';
import { run } from '../../build/run';
import { readSettings, writeSettings } from '../../build/settings';
import { doctor } from '../../doctor/doctor';
import { setup, SETUP_NAMES, setupPlan } from '../../doctor/setup';
import { survey } from '../../doctor/survey';
import { listEngines } from '../../engines';
import { readConfig, writeConfig } from '../../jobs/config';
import * as port from '../../port';
import { profile } from '../../profile/profile';
import { lastProfile } from '../../profile/saved';
import { listTools } from '../../profile/tools';
import { scan } from '../../scan';
import { verifyOnEveryDevice } from '../../verify/every-device';
import { readHistory } from '../../verify/history';
import { verify } from '../../verify/verify';
import { compareWith } from './comparison';
import { confined, explicit, requireWritable } from './confinement';
import { readDocument, saveDocument } from './documents';
import { listProject, locate, reviewStates } from './listing';
import { portOf } from './open-port';
import type { TaskContext, WorkerHandlers } from './protocol';

/** Changes one file of the port, and answers with the file as it is then. */
const changing =
  <Request extends { path: string }>(change: (opened: port.Port, request: Request) => void) =>
  (request: Request, { folders }: TaskContext) => {
    confined(folders, request.path);
    change(portOf(folders), request);
    return readDocument(folders, request.path);
  };

/** The window's requests, each passed to its use case. */
export const handlers: WorkerHandlers = {
  'project:list': (_, { folders }) => listProject(folders),
  'port:compare': (engine, { folders, job }) => compareWith(portOf(folders), engine, job),
  'port:source-changed': (_, { folders }) => folders.port !== undefined && port.sourceChanged(portOf(folders)),

  'file:states': (paths, { folders }) => reviewStates(portOf(folders), paths),
  'file:read': (path, { folders }) => readDocument(folders, path),
  'file:save': (request, { folders }) => saveDocument(folders, request),
  'file:revert': changing((opened, { path, to, hunk }) => port.revert(opened, path, to, hunk)),
  'file:review': changing((opened, { path, reviewed, hunks }) => port.setReviewed(opened, path, reviewed, hunks)),
  'file:resolve': changing((opened, { path, choice, region }) => port.resolveConflict(opened, path, choice, region)),
  'file:original-lines': (places, { folders }) =>
    places.map(({ path, line }) => (folders.port && port.originalLine(portOf(folders), path, line)) || null),
  'file:locate': (texts, { folders }) => texts.map((text) => locate(folders, text)),

  'scan:inventory': (_, { folders }) => scan({ folder: folders.source }),
  'scan:loops': async (_, { folder }) => (await import('../../port/loops')).listLoops({ folder }),

  'settings:read': async (_, { folder, folders }) => ({
    settings: await readSettings(folder),
    rules: folders.port ? port.readProjectRules(portOf(folders)) : {},
  }),
  'settings:write': async ({ settings, rules }, { folder, folders }) => {
    requireWritable(folders);
    await writeSettings(folder, settings);
    if (folders.port) port.writeProjectRules(portOf(folders), rules);
  },
  'config:read': () => readConfig(),
  'config:write': (config) => writeConfig(config),

  'machine:survey': (request, { quiet }) => survey(request, quiet),
  'machine:doctor': (request, { quiet }) => doctor(request, quiet),
  'machine:engines': (_, { quiet }) => listEngines(quiet),
  'machine:setup-plans': () => Promise.all(SETUP_NAMES.map(setupPlan)),
  'machine:setup': (name, { job }) => setup(name, job),

  'job:build': (choices, { folder, job }) => build({ ...choices, folder }, job),
  'job:run': (choices, { folder, job }) => run({ ...choices, folder }, job),
  'job:verify': (choices, { folder, job }) => verify({ ...choices, folder }, job),
  'job:verify-all': (choices, { folder, job }) => verifyOnEveryDevice({ ...choices, folder }, job),
  'job:profile': (choices, { folder, job }) => profile({ ...choices, folder }, job),
  'job:history': (_, { folder }) => readHistory(folder),

  'profile:last': (_, { folder }) => lastProfile(folder),
  'profile:tools': (choices, { folder, quiet }) => listTools({ ...explicit(choices), folder }, quiet),
};
