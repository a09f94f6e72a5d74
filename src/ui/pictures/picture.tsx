import { type CSSProperties, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { hrefOf, navigate } from '../route/route';
import type { PageRoute } from '../route/route-url';
import styles from './picture.module.css';

interface MeasuredProps {
  readonly children: (width: number) => ReactNode;
}

/** Gives a picture the width that it has, so that it is laid out again and its text never scales. */
export function Measured({ children }: MeasuredProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = (): void => setWidth(Math.floor(element.getBoundingClientRect().width));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className={styles.scroller}>
      {width > 0 && children(width)}
    </div>
  );
}

interface PictureProps {
  readonly label: string;
  readonly width: number;
  readonly height: number;
  readonly scale?: number;
  readonly children: ReactNode;
}

export function Picture({ label, width, height, scale = 1, children }: PictureProps): ReactNode {
  const size = { width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}` };
  return (
    <svg className={styles.picture} role="group" aria-label={label} {...size}>
      {children}
    </svg>
  );
}

interface PartLinkProps {
  /** Says all that the part shows, for a tooltip and a screen reader. */
  readonly label: string;
  readonly to: Partial<PageRoute>;
  /** Replaces following the link. */
  readonly onOpen?: () => void;
  readonly isCurrent?: boolean;
  readonly style?: CSSProperties;
  readonly children: ReactNode;
}

export function PartLink({ label, to, onOpen, isCurrent, style, children }: PartLinkProps): ReactNode {
  return (
    <a
      className={styles.link}
      style={style}
      href={hrefOf(to)}
      aria-label={label}
      aria-current={isCurrent || undefined}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        if (onOpen) onOpen();
        else navigate(to);
      }}
    >
      <title>{label}</title>
      {children}
    </a>
  );
}
