import type { Bridge, Channel, Events, Input, Result } from '../preload/channels';

const bridge = (window as unknown as { portwright: Bridge }).portwright;
const listeners = new Map<keyof Events, (payload: never) => void>();

bridge.listen((name, payload) => listeners.get(name)?.(payload as never));

export async function request<Name extends Channel>(
  name: Name,
  ...[input]: Input<Name> extends undefined ? [] : [Input<Name>]
): Promise<Result<Name>> {
  const reply = await bridge.request(name, input);
  if ('error' in reply) throw Object.assign(new Error(reply.error.message), { name: reply.error.name });
  return reply.json === undefined ? undefined : JSON.parse(reply.json);
}

/** Each event has one listener. */
export function listen<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): void {
  listeners.set(name, listener);
}
