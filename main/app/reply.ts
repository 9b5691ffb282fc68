import type { Reply } from '../../preload/channels';
import { WorkError } from '../errors';

export function errorReply(error: unknown): Reply {
  const { name, message, syscall } = error as NodeJS.ErrnoException;
  // Faults of our own keep their stack trace.
  if (!(error instanceof WorkError) && name !== 'AbortError' && !syscall) console.error(error);
  return { error: { name, message } };
}

export async function replyTo(work: () => unknown): Promise<Reply> {
  try {
    return { json: JSON.stringify(await work()) };
  } catch (error) {
    return errorReply(error);
  }
}

export function valueOf<Value>(reply: Reply): Value {
  if ('error' in reply) throw Object.assign(new WorkError(reply.error.message), { name: reply.error.name });
  return reply.json === undefined ? (undefined as Value) : JSON.parse(reply.json);
}
