import type { CSSProperties } from 'react';
import { baseNetwork, networkParam } from '../../project/network-names';
import type { PageRoute } from '../route/route-url';

/** The width of a character of the pictures' small monospaced text, and a generous one for the rest. */
export const monoWidth = 6.6;
export const letterWidth = 7;

/** Sets the colour that the pictures' tinted classes use. */
export function tint(token: string): CSSProperties {
  return { '--tint': `var(--${token})` } as CSSProperties;
}

/** Host networks take the series that pods and services leave, in the order of `all`. Both families share one. */
export function networkTint(name: string, all: readonly string[]): string {
  const index = [...new Set(all.map(baseNetwork))].indexOf(baseNetwork(name));
  return `series-${[1, 2, 6, 5][index % 4]}`;
}

/** For a caption, since SVG text has no ellipsis of its own. Names get room instead: cut short, they look alike. */
export function clip(text: string, width: number, perLetter = letterWidth): string {
  const room = Math.floor(width / perLetter);
  const half = Math.max(1, Math.floor((room - 1) / 2));
  return text.length > room ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

export function networkRoute(name: string, rack?: string): Partial<PageRoute> {
  if (rack !== undefined) return { section: 'racks', scope: { kind: 'rack', rack } };
  return { section: 'cluster', field: `_param:${networkParam(name, 'subnet')}` };
}
