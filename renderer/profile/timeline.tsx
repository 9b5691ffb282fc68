import { Maximize2, ZoomIn, ZoomOut } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { ProfileRow, Span } from '../../main/profile/types';
import { duration } from '../format';
import { colourOf, openRow } from './rows';

const LANE_HEIGHT = 26;
const MOST_LANES = 16;
const SHORTEST_VIEW_SECONDS = 1e-6;

/** The stretch of time on screen. */
interface View {
  start: number;
  seconds: number;
}

function paint(canvas: HTMLCanvasElement, spans: Span[], view: View, pointed?: number): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext('2d')!;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colours: string[] = [];
  /** The last pixel that each row has filled in each lane. Many spans fall on one. */
  const reached = new Map<number, number>();
  for (const { row, lane, start, seconds } of spans) {
    const left = Math.max(0, Math.floor(((start - view.start) / view.seconds) * width));
    const right = Math.min(width, Math.ceil(((start + seconds - view.start) / view.seconds) * width));
    const key = row * MOST_LANES + lane;
    if (right < left || lane >= MOST_LANES || (right - left < 2 && reached.get(key) === right)) continue;
    reached.set(key, right);
    pen.globalAlpha = pointed === undefined || pointed === row ? 1 : 0.12;
    pen.fillStyle = colours[row] ??= style.getPropertyValue(colourOf(row));
    pen.fillRect(left, lane * LANE_HEIGHT + 2, Math.max(1, right - left - 1), LANE_HEIGHT - 4);
  }
}

/** Each call as a bar, with a lane for each queue. The wheel zooms, dragging pans, and a click goes to the source. */
export function Timeline({ rows, spans, pointed }: { rows: ProfileRow[]; spans: Span[]; pointed?: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dragged = useRef(false);
  const [end, lanes] = useMemo(
    () => [
      spans.reduce((most, span) => Math.max(most, span.start + span.seconds), SHORTEST_VIEW_SECONDS),
      spans.reduce((most, span) => Math.max(most, span.lane + 1), 1),
    ],
    [spans],
  );
  const [view, setView] = useState<View>({ start: 0, seconds: end });
  const [hovered, setHovered] = useState<Span>();

  useEffect(() => {
    const repaint = (): void => paint(canvas.current!, spans, view, pointed);
    const [observer, darkMode] = [new ResizeObserver(repaint), matchMedia('(prefers-color-scheme: dark)')];
    observer.observe(canvas.current!);
    darkMode.addEventListener('change', repaint);
    return () => (observer.disconnect(), darkMode.removeEventListener('change', repaint));
  }, [spans, view, pointed]);

  const show = (start: number, seconds: number): void =>
    setView({ start: Math.max(0, Math.min(start, end - seconds)), seconds });
  const zoom = (factor: number, around = 0.5): void => {
    const seconds = Math.max(SHORTEST_VIEW_SECONDS, Math.min(end, view.seconds * factor));
    show(view.start + (view.seconds - seconds) * around, seconds);
  };
  const shareOf = (pixels: number): number => pixels / canvas.current!.clientWidth;
  const onMouseMove = ({ nativeEvent: { offsetX, offsetY, movementX, buttons } }: MouseEvent): void => {
    if (buttons && movementX) {
      dragged.current = true;
      return show(view.start - shareOf(movementX) * view.seconds, view.seconds);
    }
    const [time, slack] = [view.start + shareOf(offsetX) * view.seconds, shareOf(1) * view.seconds];
    const lane = Math.floor(offsetY / LANE_HEIGHT);
    setHovered(
      spans.find((one) => one.lane === lane && one.start - slack < time && time < one.start + one.seconds + slack),
    );
  };
  const buttons = [
    ['Zoom in', ZoomIn, 1 / 4],
    ['Zoom out', ZoomOut, 4],
    ['Show the whole run', Maximize2, Infinity],
  ] as const;

  return (
    <div className="timeline">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Timeline of the calls in the table"
        style={{ height: Math.min(lanes, MOST_LANES) * LANE_HEIGHT, cursor: hovered ? 'pointer' : 'grab' }}
        onWheel={({ deltaY, nativeEvent }) => zoom(2 ** (deltaY / 200), shareOf(nativeEvent.offsetX))}
        onMouseDown={() => (dragged.current = false)}
        onMouseMove={onMouseMove}
        onMouseLeave={() => setHovered(undefined)}
        onClick={() => hovered && !dragged.current && openRow(rows[hovered.row])}
      />
      <div className="row muted">
        <span className="grow ellipsis">
          {hovered
            ? `${rows[hovered.row].name}: ${duration(hovered.seconds)}, at ${duration(hovered.start)}`
            : `${duration(view.seconds)}${view.start > 0 ? `, from ${duration(view.start)}` : ''}`}
        </span>
        {buttons.map(([title, Icon, factor]) => (
          <button
            key={title}
            className="button quiet icon"
            title={title}
            aria-label={title}
            onClick={() => zoom(factor)}
          >
            <Icon />
          </button>
        ))}
      </div>
    </div>
  );
}
