import type { ReactNode } from 'react';
import { compareAddresses } from '../../net/address';
import type { MappedRange } from '../../views/topology/address-map';
import { classNames } from '../controls/class-names';
import { capitalised } from '../controls/words';
import { usePresentation } from '../route/presented';
import { addressAxis, type AxisSpan } from './address-axis';
import { clip, monoWidth, networkRoute, networkTint, tint } from './drawing';
import { Measured, PartLink, Picture } from './picture';
import styles from './picture.module.css';

const rowHeight = 32;
const nameWidth = 138;
const meterWidth = 200;

const kinds = {
  pods: { label: 'Pods', colour: 'series-3', section: 'engine' },
  services: { label: 'Services', colour: 'series-4', section: 'cluster' },
  pool: { label: 'Address pool', colour: 'series-4', section: 'addons' },
  docker: { label: 'Docker bridge', colour: 'text-muted', section: 'docker' },
} as const;

export function rangeLabel({ kind, name, cidr, racks = [] }: MappedRange): string {
  if (kind !== 'hosts') return kinds[kind].label + (cidr.includes(':') ? ' IPv6' : '');
  if (racks.length === 0) return `${capitalised(name)} network`;
  return `${capitalised(name)}, ${racks.length > 2 ? `${racks.length} racks` : racks.join(' and ')}`;
}

/** Every range on one axis, with how full it is and where it overlaps another. */
export function AddressMap({ ranges }: { readonly ranges: readonly MappedRange[] }): ReactNode {
  return <Measured>{(width) => <Rows ranges={ranges} width={Math.max(600, width)} />}</Measured>;
}

function Rows({ ranges, width }: { ranges: readonly MappedRange[]; width: number }): ReactNode {
  const axisLeft = nameWidth + Math.max(130, ...ranges.map(({ cidr }) => cidr.length * monoWidth + 16));
  const spanOf = addressAxis(
    ranges.map(({ subnet }) => subnet),
    Math.max(40, width - axisLeft - meterWidth - 28),
  );
  const rows = ranges
    .map((range, index) => ({ range, index }))
    .sort(
      (a, b) =>
        compareAddresses(a.range.subnet.first, b.range.subnet.first) ||
        compareAddresses(b.range.subnet.last, a.range.subnet.last),
    );
  const networks = ranges.map(({ name }) => name);
  // Of two subnets that overlap, the later row lies wholly within the earlier.
  const clashes = rows.flatMap(({ range }, row) => {
    const from = rows.findIndex(({ index }) => range.overlaps.includes(index));
    return from >= 0 && from < row ? [{ ...spanOf(range.subnet), from, row }] : [];
  });
  return (
    <Picture label="Address ranges" width={width} height={rows.length * rowHeight + 2}>
      {rows.slice(1).map((_, row) => (
        <path key={row} className={styles.rule} d={`M0 ${(row + 1) * rowHeight + 1.5}H${width}`} />
      ))}
      {rows.map(({ range, index }, row) => (
        <RangeRow
          key={index}
          {...{ range, networks, width, axisLeft }}
          top={1 + row * rowHeight}
          span={spanOf(range.subnet)}
        />
      ))}
      {clashes.map(({ x, width, from, row }) => (
        <rect
          key={row}
          className={styles.clash}
          x={axisLeft + x - 2}
          y={from * rowHeight + 6}
          width={width + 4}
          height={(row - from + 1) * rowHeight - 10}
          rx={5}
        />
      ))}
    </Picture>
  );
}

/** An IPv6 subnet has too many addresses to write out. */
function countText(count: number): string {
  if (count <= 2 ** 32) return count.toLocaleString('en');
  return `2${String(Math.round(Math.log2(count))).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)))}`;
}

function usageText({ used, capacity, unit }: MappedRange): string {
  const total = `${countText(capacity)} ${unit}`;
  return used === undefined ? total : `${used.toLocaleString('en')} of ${total}`;
}

function percentText(share: number): string {
  if (share > 1) return 'over';
  return share > 0 && share < 0.01 ? '<1%' : `${Math.floor(share * 100)}%`;
}

interface RowProps {
  readonly range: MappedRange;
  readonly networks: readonly string[];
  readonly top: number;
  readonly width: number;
  readonly axisLeft: number;
  readonly span: AxisSpan;
}

function RangeRow({ range, networks, top, width, axisLeft, span }: RowProps): ReactNode {
  const { kind, name, cidr, used, capacity, isAssumed, overlaps } = range;
  const { paths } = usePresentation();
  const colour = kind === 'hosts' ? networkTint(name, networks) : kinds[kind].colour;
  const to =
    kind === 'hosts'
      ? networkRoute(name, range.racks?.[0])
      : { section: kinds[kind].section, field: kind === 'pods' ? undefined : paths[kind] };
  const y = top + rowHeight / 2;
  const share = used ? used / capacity : 0;
  const meter = { x: width - meterWidth - 8, y: y + 6, height: 4, rx: 2 };
  const origin = isAssumed && (kind === 'docker' ? 'Docker’s default' : 'inferred from the addresses in use');
  const facts = [cidr, origin, usageText(range), overlaps.length > 0 && 'overlaps another range'];
  return (
    <PartLink
      label={`${rangeLabel(range)}: ${facts.filter(Boolean).join(', ')}`}
      to={to}
      style={tint(colour)}
    >
      <rect className={styles.hotspot} x={1} y={top + 1} width={width - 2} height={rowHeight - 1} rx={4} />
      <circle className={styles.solid} cx={12} cy={y} r={4} />
      <text className={styles.strong} x={24} y={y}>
        {clip(rangeLabel(range).replace('IPv6 network', 'IPv6'), nameWidth - 24)}
      </text>
      <text className={styles.mono} x={nameWidth + 4} y={y}>
        {cidr}
      </text>
      <rect
        className={classNames(styles.bar, isAssumed && styles.ghost)}
        x={axisLeft + span.x}
        y={y - 7}
        width={span.width}
        height={14}
        rx={4}
      />
      <text className={styles.muted} x={meter.x} y={used === undefined ? y : y - 4}>
        {usageText(range)}
      </text>
      {used !== undefined && (
        <g style={share > 0.9 ? tint(share > 1 ? 'danger' : 'warning') : undefined}>
          <text
            className={classNames(styles.muted, share > 0.9 && styles.tinted)}
            x={meter.x + meterWidth}
            y={y - 4}
            textAnchor="end"
          >
            {percentText(share)}
          </text>
          <rect className={styles.track} {...meter} width={meterWidth} />
          <rect
            className={styles.solid}
            {...meter}
            width={used && Math.max(4, Math.min(1, share) * meterWidth)}
          />
        </g>
      )}
    </PartLink>
  );
}
