import * as z from 'zod/mini';
import type { Settings } from '../main/build/settings-schema';
import type { BuildResult, RunResult } from '../main/build/types';
import type { DoctorReport, SetupPlan, Survey } from '../main/doctor/types';
import type { EngineInfo } from '../main/engines/types';
import type { Config } from '../main/jobs/config-schema';
import type { ListedLoop } from '../main/port/loops';
import type { FileState, PortResult } from '../main/port/types';
import { type Profile, type ProfileResult, PROFILERS, type ToolInfo } from '../main/profile/types';
import type { Sample } from '../main/samples/types';
import type { Outlook, Scan } from '../main/scan/types';
import { SYCL_DIALECTS, SYCL_MEMORIES, TARGETS } from '../main/translate/types';
import type { HistoryEntry, VerifyResult } from '../main/verify/types';
import type { CommandId } from './commands';
import type { AppState, EngineComparison, FileDocument, Listing, Place, ProjectInfo, ShellInfo } from './types';

/**
 * Where a request is answered: in Electron's main process; in the worker; or in a process of its own, for work that
 * computes for long and is cancelled by ending it. A `build` is the worker too, once the folder is trusted.
 */
export type Runner = 'main' | 'worker' | 'build' | 'process';

const returns = <Result>(): Result => undefined as Result;
const channel = <Where extends Runner, Input extends z.ZodMiniType, Result>(
  runner: Where,
  input: Input,
  result: Result,
) => ({ runner, input, result });

const object = z.strictObject;
const nothing = z.undefined();
const done = returns<void>();
const text = z.string();
const maybeText = z.optional(text);
const count = z.int().check(z.gte(0));
const cells = z.int().check(z.gte(1), z.lte(10_000));
const target = z.enum(TARGETS);
const path = text.check(z.refine((one) => !/^\/|\0|(^|\/)\.\.(\/|$)/.test(one), 'must stay inside the project'));
const choices = object({ toolchain: maybeText, device: maybeText, host: maybeText, run: maybeText });
/** Its folders must have come from `port:choose-folder`, or be the port's own already. */
const portOptions = z.partial(
  z.object({
    engine: text,
    root: text,
    includeFolders: z.array(text),
    exclude: z.array(path),
    buildTarget: text,
    dialect: z.enum(SYCL_DIALECTS),
    memory: z.enum(SYCL_MEMORIES),
    loops: z.union([z.literal('safe'), z.array(text)]),
  }),
);
/** The use case that stores it has the schema, and words its complaints for the user. */
const checkedByOwner = <Value>() => z.custom<Value>((value) => typeof value === 'object' && value !== null);

/** Every request that the window can make. The main process checks each input against its schema. */
export const CHANNELS = {
  'app:state': channel('main', nothing, returns<AppState>()),
  'app:cancel': channel('main', text, done),
  'app:open-link': channel('main', z.url({ protocol: /^https?$/ }), done),
  'clipboard:read': channel('main', nothing, returns<string>()),
  'clipboard:write': channel('main', text, done),

  /** Waits for the folder that the app started with; after a crash, gives the open project. */
  'project:first': channel('main', nothing, returns<ProjectInfo | undefined>()),
  'project:choose': channel('main', nothing, returns<ProjectInfo | undefined>()),
  'project:new': channel('main', nothing, returns<ProjectInfo | undefined>()),
  'project:reopen': channel('main', text, returns<ProjectInfo>()),
  'project:forget': channel('main', text, done),
  'project:close': channel('main', nothing, done),
  'project:trusted': channel('main', nothing, returns<boolean>()),
  'project:trust': channel('main', nothing, done),
  'project:list': channel('worker', nothing, returns<Listing>()),

  'port:destination': channel('main', object({ choose: z.boolean() }), returns<string>()),
  'port:choose-folder': channel('main', nothing, returns<string | undefined>()),
  'port:switch': channel('main', target, returns<ProjectInfo>()),
  'port:run': channel('main', portOptions, returns<{ project: ProjectInfo } & Pick<PortResult, 'conflicts'>>()),
  'port:export': channel('main', z.enum(['html', 'sarif', 'patch']), returns<string | undefined>()),
  'port:compare': channel('process', text, returns<EngineComparison>()),
  'port:source-changed': channel('worker', nothing, returns<boolean>()),

  'file:states': channel('worker', z.array(path), returns<FileState[]>()),
  'file:read': channel('worker', path, returns<FileDocument>()),
  'file:save': channel(
    'worker',
    object({ path, text, loaded: text, format: object({ bom: z.boolean(), crlf: z.boolean() }) }),
    returns<FileDocument>(),
  ),
  'file:revert': channel(
    'worker',
    object({ path, to: z.enum(['original', 'generated']), hunk: maybeText }),
    returns<FileDocument>(),
  ),
  'file:review': channel(
    'worker',
    object({ path, reviewed: z.boolean(), hunks: z.optional(z.array(text)) }),
    returns<FileDocument>(),
  ),
  'file:resolve': channel(
    'worker',
    object({ path, choice: z.enum(['yours', 'generated', 'both']), region: z.optional(count) }),
    returns<FileDocument>(),
  ),
  'file:original-lines': channel(
    'worker',
    z.array(object({ path, line: count })),
    returns<({ source: string; line: number } | null)[]>(),
  ),
  /** Finds the file in the tree that a path in a program's output means. */
  'file:locate': channel('worker', z.array(text), returns<(Place | null)[]>()),

  'scan:inventory': channel('process', nothing, returns<Scan>()),
  'scan:outlook': channel('main', object({ target, options: portOptions }), returns<Outlook>()),
  'scan:loops': channel('process', nothing, returns<ListedLoop[]>()),

  'samples:bundled': channel('main', nothing, returns<Sample[]>()),
  'samples:list': channel('main', object({ search: text, language: text, device: text }), returns<Sample[]>()),
  'samples:readme': channel('main', text, returns<string>()),
  'samples:create': channel('main', text, returns<ProjectInfo>()),
  'samples:choose-checkout': channel('main', nothing, done),
  'samples:clone': channel('main', nothing, done),

  'settings:read': channel('worker', nothing, returns<{ settings: Settings; rules: Record<string, string> }>()),
  'settings:write': channel(
    'worker',
    object({ settings: checkedByOwner<Settings>(), rules: z.record(text, text) }),
    done,
  ),
  'config:read': channel('worker', nothing, returns<Config>()),
  'config:write': channel('worker', checkedByOwner<Config>(), done),

  'machine:survey': channel('worker', object({ host: maybeText, refresh: z.boolean() }), returns<Survey>()),
  'machine:doctor': channel('worker', object({ host: maybeText }), returns<DoctorReport>()),
  'machine:engines': channel('worker', nothing, returns<EngineInfo[]>()),
  'machine:setup-plans': channel('worker', nothing, returns<SetupPlan[]>()),
  'machine:setup': channel('worker', text, done),

  'job:build': channel('build', choices, returns<BuildResult>()),
  'job:run': channel('build', choices, returns<RunResult>()),
  'job:verify': channel('build', choices, returns<VerifyResult>()),
  'job:verify-all': channel('build', choices, returns<VerifyResult[]>()),
  'job:profile': channel('build', z.extend(choices, { tool: z.enum(PROFILERS) }), returns<ProfileResult>()),
  /** Builds with symbols, and opens a debugger in a terminal. */
  'job:debug': channel(
    'main',
    z.extend(choices, { breakpoints: z.array(object({ path, line: count })) }),
    returns<ShellInfo>(),
  ),
  'job:history': channel('worker', nothing, returns<HistoryEntry[]>()),

  'profile:last': channel('worker', nothing, returns<Profile | undefined>()),
  'profile:tools': channel('worker', choices, returns<ToolInfo[]>()),
  'profile:open-report': channel('main', nothing, done),

  /** The shells that outlived a crash of the renderer, which the caller takes over. */
  'shell:adopt': channel('main', nothing, returns<ShellInfo[]>()),
  'shell:open': channel(
    'main',
    object({
      toolchain: maybeText,
      host: maybeText,
      plain: z.optional(z.boolean()),
      onDevices: z.optional(z.boolean()),
    }),
    returns<ShellInfo>(),
  ),
  /** Runs `ssh` on a terminal, so that it can ask for a password, a second factor or a new host's key. */
  'shell:sign-in': channel('main', text, returns<ShellInfo>()),
  'shell:write': channel('main', object({ id: count, data: text, binary: z.optional(z.boolean()) }), done),
  'shell:resize': channel('main', object({ id: count, cols: cells, rows: cells }), done),
  'shell:acknowledge': channel('main', object({ id: count, bytes: count }), done),
  'shell:close': channel('main', count, done),
};

/** Everything that the window is told unasked. */
export interface Events {
  command: CommandId;
  'project:offered': string;
  /** The name of a folder whose files are read to tell what it is, which takes a while in a large one. */
  'project:reading': string;
  /** Paths in the tree whose files changed on disk; with `relist`, the tree itself may have changed. */
  'files:changed': { paths: string[]; relist: boolean };
  /** Why changes on disk go unseen. */
  'files:unwatched': string;
  'source:changed': null;
  'job:step': string;
  'job:output': Uint8Array;
  'shell:data': { id: number; data: Uint8Array };
  'shell:exit': { id: number; exitCode: number };
}

export type Channel = keyof typeof CHANNELS;
export type Input<Name extends Channel> = z.infer<(typeof CHANNELS)[Name]['input']>;
export type Result<Name extends Channel> = (typeof CHANNELS)[Name]['result'];
export type ChannelOf<Where extends Runner> = {
  [Name in Channel]: (typeof CHANNELS)[Name]['runner'] extends Where ? Name : never;
}[Channel];
export type Emit = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;

/** A result travels as JSON, which crosses the bridge many times faster than a large object does. */
export type Reply = { json?: string } | { error: { name: string; message: string } };

export interface Bridge {
  request(name: Channel, input: unknown): Promise<Reply>;
  listen(listener: (name: keyof Events, payload: unknown) => void): void;
}
