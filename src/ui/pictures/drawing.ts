import type { CSSProperties } from 'react';
import type { Route } from '../shell/route-url';

/** The width of a character of the pictures' small monospaced text, and a generous one for the rest. */
export const monoWidth = 6.6;
export const letterWidth = 7;

/** Sets the colour that the pictures' tinted classes use. */
export function tint(token: string): CSSProperties {
  return { '--tint': `var(--${token})` } as CSSProperties;
}

/** Host networks take the series that pods and services leave. */
export function networkTint(index: number): string {
  return `series-${[1, 2, 6, 5][index % 4]}`;
}

/** SVG text has no ellipsis of its own. */
export function clip(text: string, width: number, perLetter = letterWidth): string {
  const room = Math.floor(width / perLetter);
  return text.length > room ? `${text.slice(0, Math.max(1, room - 1))}…` : text;
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function networkRoute(name: string): Partial<Route> {
  return { section: 'cluster', field: `_param:${name}_network_subnet` };
}
