// The entry point of a utility process that runs use cases for the window.
import type { Emit } from '../../../preload/channels';
import { projectKey } from '../../../preload/project-key';
import type { Folders } from '../../../preload/types';
import { WorkError } from '../../errors';
import { sshPrompts } from '../../jobs/ssh';
import { replyTo } from '../reply';
import { handlers } from './handlers';
import { JobMirror } from './job-mirror';
import type { FromWorker, TaskContext, ToWorker } from './protocol';
import { tasks } from './tasks';

const post = (message: FromWorker): void => process.parentPort.postMessage(message);
const emit: Emit = (event, payload) => post({ event, payload });
const mirror = new JobMirror(emit);
const running = new Map<number, AbortController>();
const all = { ...handlers, ...tasks };

sshPrompts.allowed = false;

function contextFor(folders: Folders | undefined, signal: AbortSignal): TaskContext {
  return {
    get folders() {
      if (!folders) throw new WorkError('Open a folder first.');
      return folders;
    },
    get folder() {
      return projectKey(this.folders);
    },
    hasProject: folders !== undefined,
    job: { signal, output: (event) => mirror.add(event) },
    quiet: { signal, output: () => {} },
    emit,
  };
}

process.parentPort.on('message', async ({ data: message }: { data: ToWorker }) => {
  if ('cancel' in message) return running.get(message.cancel)?.abort();
  const { id, name, input, folders } = message;
  const controller = new AbortController();
  running.set(id, controller);
  const reply = await replyTo(() => all[name](input as never, contextFor(folders, controller.signal)));
  running.delete(id);
  mirror.flush();
  post({ id, reply });
});
