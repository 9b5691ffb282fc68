import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Emit } from '../../preload/channels';
import { COMMAND_LIST, type CommandInfo } from '../../preload/commands';

export function installMenu(emit: Emit): void {
  // The page handles keys, since it knows when one belongs to the terminal. The menu only shows them.
  const shownOnly = { registerAccelerator: false };
  const roles = (...names: MenuItemConstructorOptions['role'][]) => names.map((role) => ({ role, ...shownOnly }));
  const menu = (name: CommandInfo['menu'], ...more: MenuItemConstructorOptions[]): MenuItemConstructorOptions => ({
    label: name,
    submenu: [
      ...COMMAND_LIST.filter(([, command]) => command.menu === name).map(([id, { title, keys }]) => ({
        label: title,
        accelerator: keys,
        click: () => emit('command', id),
        ...shownOnly,
      })),
      ...(more.length > 0 ? [{ type: 'separator' } as const, ...more] : []),
    ],
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      menu('File', { role: 'quit', accelerator: 'Ctrl+Shift+Q' }),
      { label: 'Edit', submenu: roles('undo', 'redo', 'cut', 'copy', 'paste', 'selectAll') },
      menu('View', { role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }),
      menu('Go'),
      menu('Review'),
      menu('Run'),
      menu('Terminal'),
    ]),
  );
}
