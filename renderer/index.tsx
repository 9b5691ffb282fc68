import './ui/theme.css';
import './ui/controls.css';
import './ui/surfaces.css';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import { listenForCommands } from './commands';
import { listenToDisk } from './state/disk';
import { startSession } from './state/session';
import { reportError } from './state/ui';

// Whatever the user starts reports its failure here, so that no button needs a handler of its own for that.
window.addEventListener('unhandledrejection', (event) => reportError(event.reason));
listenForCommands();
listenToDisk();
void startSession();
// The editor and the terminal measure their font once.
await document.fonts.load('12px "JetBrains Mono"');
createRoot(document.getElementById('root')!).render(<App />);
