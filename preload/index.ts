import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from './channels';

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke('request', name, input),
  listen: (listener) => void ipcRenderer.on('event', (_, name, payload) => listener(name, payload)),
};

contextBridge.exposeInMainWorld('portwright', bridge);
