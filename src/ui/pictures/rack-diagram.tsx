import type { ReactNode } from 'react';
import type { RackRow, RackSegment, Shelf } from '../../views/topology/rack-rows';
import { classNames } from '../controls/class-names';
import { capitalised, countOf } from '../controls/words';
import { roleIcons } from './diagram-column';
import { clip, monoWidth, networkRoute, networkTint, tint } from './drawing';
import { Measured, PartLink, Picture } from './picture';
import styles from './picture.module.css';

const gap = 12;
/** From the line of the routers down to a rack. */
const uplink = 14;
const headHeight = 32;
const segmentHeight = 32;
const shelfHeight = 28;

const routerText = ({ gateway, vlan }: RackSegment): string =>
  [gateway && `via ${gateway}`, vlan && `VLAN ${vlan}`].filter(Boolean).join(', ');

const heightOf = ({ segments, shelves }: RackRow): number =>
  headHeight + segments.length * segmentHeight + shelves.length * shelfHeight + 8;

/** The racks side by side under the routers that join them, each with its segments and its nodes. */
export function RackDiagram({ racks }: { readonly racks: readonly RackRow[] }): ReactNode {
  return <Measured>{(width) => <Cabinets racks={racks} available={width} />}</Measured>;
}

function Cabinets({ racks, available }: { racks: readonly RackRow[]; available: number }): ReactNode {
  const texts = racks.flatMap(({ segments }) => segments.flatMap((each) => [each.cidr, routerText(each)]));
  const narrowest = Math.max(196, ...texts.map(({ length }) => length * monoWidth + 40));
  const perRow = Math.max(1, Math.floor((available - 2) / (narrowest + gap)));
  const pitch = Math.floor(Math.min(300, (available - 2) / Math.min(perRow, racks.length)));
  const width = pitch - gap;
  const rowHeight = uplink + Math.max(...racks.map(heightOf)) + gap;
  const rows = Math.ceil(racks.length / perRow);
  return (
    <Picture label="Racks" width={available} height={rows * rowHeight - gap + 3}>
      <path className={styles.wire} d={`M1 1V${(rows - 1) * rowHeight + 1}`} />
      {racks.map((rack, index) => {
        const [x, y] = [gap + 1 + (index % perRow) * pitch, 1 + Math.floor(index / perRow) * rowHeight];
        return (
          <g key={rack.name ?? ''} transform={`translate(${x} ${y + uplink})`}>
            <path
              className={styles.wire}
              d={`M${Math.max(1 - x, width / 2 - pitch)} ${-uplink}H${width / 2}V0`}
            />
            <Cabinet rack={rack} width={width} height={rowHeight - uplink - gap} />
          </g>
        );
      })}
    </Picture>
  );
}

function Cabinet({ rack, width, height }: { rack: RackRow; width: number; height: number }): ReactNode {
  const { name, size, segments, shelves } = rack;
  const title = name === undefined ? 'No rack' : `Rack ${name}`;
  const facts = segments.map((each) => `${each.network} ${each.cidr} ${routerText(each)}`.trim());
  const networks = segments.map(({ network }) => network);
  const shelvesTop = headHeight + segments.length * segmentHeight + 4;
  return (
    <>
      <PartLink
        label={`${title}: ${[countOf(size, 'node'), ...facts].join(', ')}`}
        to={networkRoute('control', name)}
      >
        <rect
          className={classNames(styles.box, name === undefined && styles.ghost)}
          {...{ width, height }}
          rx={8}
        />
        <text className={styles.strong} x={12} y={17}>
          {clip(title, width - 84)}
        </text>
        <text className={styles.muted} x={width - 12} y={17} textAnchor="end">
          {countOf(size, 'node')}
        </text>
        {segments.map((segment, index) => {
          const y = headHeight + index * segmentHeight + 7;
          return (
            <g key={segment.network} style={tint(networkTint(segment.network, networks))}>
              <circle className={styles.solid} cx={16} cy={y} r={4} />
              <text className={styles.mono} x={28} y={y}>
                {segment.cidr}
              </text>
              <text className={styles.muted} x={28} y={y + 14}>
                {routerText(segment)}
              </text>
            </g>
          );
        })}
      </PartLink>
      {shelves.map((shelf, index) => (
        <ShelfMark key={index} {...{ shelf, title, width }} top={shelvesTop + index * shelfHeight} />
      ))}
    </>
  );
}

function ShelfMark(props: { shelf: Shelf; title: string; top: number; width: number }): ReactNode {
  const { shelf, title, top, width } = props;
  const { role, group, count, span } = shelf;
  const Icon = roleIcons[role];
  const names = count === 1 ? span[0] : span.join('–');
  const kind = `${count} ${group ?? role}`;
  return (
    <PartLink
      label={`${title}, ${capitalised(role)}${group ? ` ${group}` : ''}: ${countOf(count, 'node')}, ${names}`}
      to={{ section: role === 'control' || role === 'compute' ? role : 'cluster' }}
    >
      <rect className={styles.box} x={8} y={top} width={width - 16} height={shelfHeight - 4} rx={5} />
      <Icon aria-hidden x={14} y={top + 5} size={14} color="var(--text-muted)" />
      <text x={34} y={top + 12}>
        {clip(names, width - 56 - Math.min(kind.length, 12) * 6, 6.4)}
      </text>
      <text className={styles.muted} x={width - 14} y={top + 12} textAnchor="end">
        {clip(kind, 72, 6)}
      </text>
    </PartLink>
  );
}
