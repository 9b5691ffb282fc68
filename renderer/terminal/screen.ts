import { FitAddon } from '@xterm/addon-fit';
import { SearchAddon } from '@xterm/addon-search';
import { WebLinksAddon } from '@xterm/addon-web-links';
import { WebglAddon } from '@xterm/addon-webgl';
import { type ITheme, Terminal } from '@xterm/xterm';
import { request } from '../bridge';
import { cancelJob } from '../state/jobs';
import { pathLinks } from './links';

const SCROLLBACK_LINES = 10_000;
/** Job output that the screen has yet to draw. Beyond this it is passed over, since a job is never held up. */
const MOST_PENDING_BYTES = 4 << 20;
const COLOURS = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

const darkMode = matchMedia('(prefers-color-scheme: dark)');

function theme(): ITheme {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const ansi = COLOURS.flatMap((name) => [
    [name, colour(`ansi-${name}`)],
    [`bright${name[0].toUpperCase()}${name.slice(1)}`, colour(name === 'black' ? 'muted' : `ansi-${name}`)],
  ]);
  return {
    ...Object.fromEntries(ansi),
    background: colour('surface'),
    foreground: colour('text'),
    cursor: colour('text'),
    cursorAccent: colour('surface'),
    selectionBackground: colour('selection'),
  };
}

/** One xterm, which outlives the React tree so that hiding the panel loses nothing. */
export class Screen {
  readonly terminal: Terminal;
  readonly search = new SearchAddon();
  private readonly element = Object.assign(document.createElement('div'), { className: 'terminal-screen' });
  private readonly fit = new FitAddon();
  private readonly observer = new ResizeObserver(() => this.element.clientHeight > 0 && this.fit.fit());
  private readonly followTheme = (): void => void (this.terminal.options.theme = theme());
  private pending = 0;
  private skipped = false;
  private wantsFocus = false;

  constructor(
    private readonly label: string,
    readonly interactive = false,
  ) {
    const openLink = (_: MouseEvent, address: string): void => void request('app:open-link', address);
    this.terminal = new Terminal({
      fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
      fontSize: 12,
      lineHeight: 1.15,
      theme: theme(),
      scrollback: SCROLLBACK_LINES,
      minimumContrastRatio: 4.5,
      // A program can give any words a link. xterm's own handler would ask, and then try to open a window.
      linkHandler: {
        activate: openLink,
        hover: (_, address) => (this.element.title = address),
        leave: () => this.element.removeAttribute('title'),
      },
      convertEol: !interactive,
      disableStdin: !interactive,
      cursorInactiveStyle: interactive ? 'outline' : 'none',
    });
    for (const addon of [this.fit, this.search, new WebLinksAddon(openLink)]) this.terminal.loadAddon(addon);
    this.terminal.registerLinkProvider(pathLinks(this.terminal));
    this.terminal.attachCustomKeyEventHandler((event) => this.passesKey(event));
    this.element.oncontextmenu = () => void (this.terminal.hasSelection() ? this.copy() : this.paste());
    darkMode.addEventListener('change', this.followTheme);
  }

  mount(parent: HTMLElement): void {
    parent.replaceChildren(this.element);
    if (!this.terminal.element) {
      this.terminal.open(this.element);
      this.terminal.textarea?.setAttribute('aria-label', this.label);
      this.useGpu();
      this.observer.observe(this.element);
    }
    if (this.wantsFocus) this.focus();
  }

  focus(): void {
    this.wantsFocus = !this.element.isConnected;
    this.terminal.focus();
  }

  mirror(data: Uint8Array | string): void {
    if (this.pending > MOST_PENDING_BYTES && typeof data !== 'string') return void (this.skipped = true);
    if (this.skipped) this.terminal.write('\n\x1b[0;2m[some output not shown]\x1b[0m\n');
    this.skipped = false;
    this.pending += data.length;
    this.terminal.write(data, () => (this.pending -= data.length));
  }

  dispose(): void {
    darkMode.removeEventListener('change', this.followTheme);
    this.observer.disconnect();
    this.terminal.dispose();
    this.element.remove();
  }

  /** WebGL drawn in software is slower than the plain renderer, which also takes over if the context is lost. */
  private useGpu(): void {
    if (!new OffscreenCanvas(1, 1).getContext('webgl2', { failIfMajorPerformanceCaveat: true })) return;
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => webgl.dispose());
    this.terminal.loadAddon(webgl);
  }

  private passesKey(event: KeyboardEvent): boolean {
    if (event.type !== 'keydown' || !event.ctrlKey) return this.interactive;
    if (event.code === 'KeyC' && (event.shiftKey || this.terminal.hasSelection())) void this.copy();
    else if (event.code === 'KeyV' && event.shiftKey) void this.paste();
    else if (event.code === 'KeyC' && !this.interactive) void cancelJob();
    else return this.interactive;
    event.preventDefault();
    return false;
  }

  private async copy(): Promise<void> {
    const text = this.terminal.getSelection();
    this.terminal.clearSelection();
    if (text) await request('clipboard:write', text);
  }

  private async paste(): Promise<void> {
    this.terminal.paste(await request('clipboard:read'));
  }
}
