import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import type { StackPart } from '../../views/topology/interface-stack';
import { classNames } from '../controls/class-names';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { usePresentation } from '../route/presented';
import { letterWidth, monoWidth, tint } from './drawing';
import { Measured, PartLink, Picture } from './picture';
import { type PlacedPart, placeParts } from './stack-layout';
import styles from './picture.module.css';

interface Selection {
  /** The key of the interface to mark. */
  readonly selected?: string;
  readonly onSelect: (key: string) => void;
}

const boxHeight = 44;
const rowHeight = 54;
const margin = 2;
const padding = 24;
const kindTints = {
  nic: 'text-muted',
  bond: 'series-3',
  vlan: 'series-2',
  bridge: 'series-4',
  other: 'series-5',
};

/** A node's interfaces from NIC to bond to VLAN to bridge. */
export function InterfaceStack({ node, ...selection }: { readonly node: string } & Selection): ReactNode {
  const { data: parts, error } = useQuery('interfaceStack', { node }, { keepPrevious: true });
  if (error) return <Notice tone="error">The interfaces cannot be drawn: {error}</Notice>;
  if (!parts) return <Loading />;
  if (parts.length === 0) return null;
  return <Measured>{(width) => <Stack {...{ node, parts, width }} {...selection} />}</Measured>;
}

interface StackProps extends Selection {
  readonly node: string;
  readonly parts: readonly StackPart[];
  readonly width: number;
}

function Stack({ node, parts, width, ...selection }: StackProps): ReactNode {
  const placed = placeParts(parts);
  const tiers = [...new Set(placed.map(({ tier }) => tier))];
  const widths = tiers.map((tier) =>
    Math.max(...placed.filter((each) => each.tier === tier).map(({ part }) => boxWidth(part))),
  );
  const boxes = widths.reduce((sum, each) => sum + each, 2 * margin);
  const gap = Math.min(64, Math.max(22, (width - boxes) / Math.max(1, tiers.length - 1)));
  const natural = boxes + gap * (tiers.length - 1);
  const rows = placed.map(({ row }) => row);
  const top = Math.min(...rows);
  const frameOf = ({ tier, row }: PlacedPart): Frame => {
    const column = tiers.indexOf(tier);
    const x = widths.slice(0, column).reduce((sum, each) => sum + each + gap, margin);
    return { x, y: margin + (row - top) * rowHeight, width: widths[column] ?? 0 };
  };
  const height = (Math.max(...rows) - top) * rowHeight + boxHeight + 2 * margin;
  const scale = Math.min(1, Math.max(0.8, width / natural));

  return (
    <Picture label={`Interfaces of ${node}`} width={natural} height={height} scale={scale}>
      {placed.flatMap((upper, index) =>
        upper.below.map((lower, inner) => (
          <path key={`${index}:${inner}`} className={styles.wire} d={curve(frameOf(lower), frameOf(upper))} />
        )),
      )}
      {placed.map((each) => (
        <Part
          key={each.part.key ?? `absent:${each.part.name}`}
          part={each.part}
          frame={frameOf(each)}
          {...selection}
        />
      ))}
    </Picture>
  );
}

interface Frame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

function curve(from: Frame, to: Frame): string {
  const [x1, y1, y2] = [from.x + from.width, from.y + boxHeight / 2, to.y + boxHeight / 2];
  const middle = (x1 + to.x) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${to.x} ${y2}`;
}

/** With an address below it, the name shares its line with the detail. */
function boxWidth({ name, detail, address }: StackPart): number {
  const [nameWidth, detailWidth] = [name.length * letterWidth, detail.length * 6];
  const text = address
    ? Math.max(nameWidth + 16 + detailWidth, address.length * monoWidth)
    : Math.max(nameWidth, detailWidth);
  return Math.max(64, Math.ceil(text) + padding);
}

function Part({ part, frame, selected, onSelect }: { part: StackPart; frame: Frame } & Selection): ReactNode {
  const { key, name, kind, detail, address, isEnabled, restsOn } = part;
  const { x, y, width } = frame;
  const { paths } = usePresentation();
  const shape = (
    <g style={tint(key === undefined ? 'warning' : kindTints[kind])}>
      <rect
        className={classNames(styles.box, !isEnabled && styles.ghost)}
        {...frame}
        height={boxHeight}
        rx={6}
      />
      <rect className={styles.solid} x={x + 6} y={y + 9} width={3} height={boxHeight - 18} rx={1.5} />
      <text className={styles.strong} x={x + 15} y={y + 15}>
        {name}
      </text>
      {address ? (
        <>
          <text className={styles.muted} x={x + width - 9} y={y + 15} textAnchor="end">
            {detail}
          </text>
          <text className={styles.mono} x={x + 15} y={y + 30}>
            {address}
          </text>
        </>
      ) : (
        <text className={styles.muted} x={x + 15} y={y + 30}>
          {detail}
        </text>
      )}
    </g>
  );
  if (key === undefined) return shape;
  const facts = [
    detail,
    address,
    restsOn.length > 0 && `on ${restsOn.join(' and ')}`,
    !isEnabled && 'disabled',
  ];
  return (
    <PartLink
      label={`${name}: ${facts.filter(Boolean).join(', ')}`}
      to={{ section: 'interfaces', field: `${paths.interfaces}:${key}` }}
      onOpen={() => onSelect(key)}
      isCurrent={key === selected}
    >
      {shape}
    </PartLink>
  );
}
