import { ipcMain } from 'electron';
import { CHANNELS, type Channel, type ChannelOf, type Reply } from '../../preload/channels';
import { WorkError } from '../errors';
import { mainHandlers, type Services } from './handlers';
import { errorReply, replyTo } from './reply';
import { PAGE } from './window';

const refusal = (message: string): Reply => errorReply(new WorkError(message));

/** Checks each request's sender and input, and passes it to where its channel says that it is answered. */
export function routeRequests(services: Services): void {
  const { window, workers, projects } = services;
  const handlers = mainHandlers(services);

  ipcMain.handle('request', (event, name: Channel, unchecked: unknown) => {
    if (event.senderFrame !== window.webContents.mainFrame || event.senderFrame.url !== PAGE) {
      return refusal("Only Portwright's own page may make requests.");
    }
    if (!Object.hasOwn(CHANNELS, name)) return refusal(`There is no channel ${name}.`);
    const { runner, input } = CHANNELS[name];
    const { data, error } = input.safeParse(unchecked);
    if (error) return refusal(`The request ${name} is not valid: ${error.issues[0].message}.`);

    if (runner === 'main') return replyTo(() => handlers[name as ChannelOf<'main'>](data as never));
    try {
      if (runner === 'build') projects.requireTrust();
    } catch (error) {
      return errorReply(error);
    }
    return workers.request(name as Exclude<Channel, ChannelOf<'main'>>, data, projects.current, runner === 'process');
  });
}
