import { Box, type LucideIcon, Server, ServerCog, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '../../spec/cluster-node';
import type { Presentation } from '../../targets/presentation';
import type { Tap } from '../../views/topology/network-lanes';
import { classNames } from '../controls/class-names';
import { countOf } from '../controls/words';
import { usePresentation } from '../route/presented';
import type { PageRoute } from '../route/route-url';
import type { PlacedColumn } from './diagram-layout';
import { letterWidth, monoWidth, tint } from './drawing';
import { PartLink } from './picture';
import styles from './picture.module.css';

export interface PlacedLane {
  readonly name: string;
  /** Its centre line. */
  readonly y: number;
  readonly colour: string;
}

const cardTop = 30;
const cardHeight = 46;
export const cardBottom = cardTop + cardHeight;

export const roleIcons: Record<Role, LucideIcon> = {
  master: Settings2,
  control: ServerCog,
  compute: Server,
  other: Box,
};

/** Nodes of other roles have no form, so they open as their files. */
function formOf({ group, node }: PlacedColumn, { paths }: Presentation): Partial<PageRoute> {
  if (group.role === 'master') return { section: 'cluster', node: node?.name, field: paths.master };
  if (group.role === 'other') return { section: 'files', file: (node ?? group.nodes[0])?.file };
  return { section: group.role, node: node?.name };
}

export function tapHeight(tap: Tap | undefined): number {
  return tap?.last ? 36 : 22;
}

interface ColumnProps {
  readonly column: PlacedColumn;
  readonly lanes: readonly PlacedLane[];
}

export function DiagramColumn({ column, lanes }: ColumnProps): ReactNode {
  const { group, node, x, width } = column;
  const presentation = usePresentation();
  const isExample = (node ?? group.nodes[0])?.source === 'example';
  const taps = lanes.flatMap((lane) =>
    column.taps.filter((tap) => tap.lane === lane.name).map((tap) => ({ tap, lane })),
  );
  const title = node?.hostname ?? countOf(group.count, isExample ? 'rule' : 'node');
  const places = taps.map(({ tap }) => {
    const addresses = isExample ? 'an address' : tap.last ? `${tap.first} to ${tap.last}` : tap.first;
    return `${addresses} ${tap.isOff ? 'outside' : 'on'} the ${tap.lane} network`;
  });
  const name = node ? title : `${title}, ${group.span.join(' to ')}`;
  const card = { x: x - width / 2 + 5, y: cardTop, width: width - 10, height: cardHeight, rx: 7 };
  const span = group.span.join('–');
  const Icon = roleIcons[group.role];
  const bottom = taps.at(-1)?.lane.y ?? cardBottom;

  return (
    <PartLink label={[`${group.label}: ${name}`, ...places].join(', ')} to={formOf(column, presentation)}>
      {/* A gap in a lane shows that the wire only passes it. */}
      {lanes
        .filter(({ y }) => y < bottom)
        .map(({ y, colour }) => (
          <circle key={y} className={styles.wash} style={tint(colour)} cx={x} cy={y} r={6} />
        ))}
      <path
        className={classNames(styles.wire, isExample && styles.ghost)}
        d={`M${x} ${cardBottom}V${bottom}`}
      />
      {!node &&
        [2, 1].map((depth) => (
          <rect
            key={depth}
            className={styles.box}
            {...card}
            x={card.x + 5 * depth}
            y={card.y - 3 * depth}
            width={card.width - 10 * depth}
          />
        ))}
      <rect className={classNames(styles.box, isExample && styles.ghost)} {...card} />
      {node ? (
        <Icon aria-hidden x={x - 8} y={cardTop + 7} size={16} color="var(--text-muted)" />
      ) : (
        <text className={styles.muted} x={x} y={cardTop + 15} textAnchor="middle">
          {span.length * letterWidth < card.width + 12 ? span : `${group.span[0]}, …`}
        </text>
      )}
      <text className={styles.strong} x={x} y={cardTop + 33} textAnchor="middle">
        {title}
      </text>
      {taps.map(({ tap, lane }) => (
        <TapMark key={lane.name} {...{ tap, lane, x, width, isExample }} />
      ))}
    </PartLink>
  );
}

interface TapProps {
  readonly tap: Tap;
  readonly lane: PlacedLane;
  readonly x: number;
  readonly width: number;
  readonly isExample: boolean;
}

function rangeTexts(first: string, last: string, width: number): string[] {
  const spelt = `to ${last}`;
  return [first, spelt.length * monoWidth + 16 <= width ? spelt : last];
}

function TapMark({ tap, lane: { y, colour }, x, width, isExample }: TapProps): ReactNode {
  const texts = isExample ? ['its own'] : tap.last ? rangeTexts(tap.first, tap.last, width) : [tap.first];
  const textWidth = Math.max(...texts.map(({ length }) => length)) * monoWidth;
  const pillWidth = Math.min(width - 3, textWidth + 16);
  const height = tapHeight(isExample ? undefined : tap);
  return (
    <g style={tint(tap.isOff ? 'danger' : colour)}>
      {tap.device && (
        <text className={styles.muted} x={x + 5} y={y - height / 2 - 8}>
          {tap.device}
        </text>
      )}
      <rect
        className={classNames(styles.pill, (isExample || tap.isOff) && styles.ghost)}
        {...{ x: x - pillWidth / 2, y: y - height / 2, width: pillWidth, height, rx: 11 }}
      />
      {texts.map((text, index) => (
        <text
          key={text}
          className={classNames(styles.mono, tap.isOff && styles.tinted)}
          x={x}
          y={y + 14 * (index - (texts.length - 1) / 2)}
          textAnchor="middle"
        >
          {text}
        </text>
      ))}
    </g>
  );
}
