import type { ReactNode } from 'react';
import { hostAndPort } from '../../net/address';
import { baseNetwork } from '../../project/network-names';
import type { Lane, NetworkLanes, Vip } from '../../views/topology/network-lanes';
import { classNames } from '../controls/class-names';
import { capitalised } from '../controls/words';
import { usePresentation } from '../route/presented';
import { cardBottom, DiagramColumn, type PlacedLane, tapHeight } from './diagram-column';
import { layOutColumns, type PlacedColumn } from './diagram-layout';
import { clip, monoWidth, networkRoute, networkTint, tint } from './drawing';
import { Measured, PartLink, Picture } from './picture';
import styles from './picture.module.css';

/** A lane reaches further above its line than below, to hold the names of interfaces. */
const [laneAbove, laneBelow] = [36, 25];
const laneHeight = laneAbove + laneBelow;
const laneGap = 6;
const vipDrop = 56;

/** The networks as lanes, with the nodes and the API's virtual address on them. */
export function NetworkDiagram(network: NetworkLanes): ReactNode {
  return <Measured>{(width) => <Diagram {...network} available={width} />}</Measured>;
}

function Diagram({ lanes, groups, vip, available }: NetworkLanes & { available: number }): ReactNode {
  const labelWidth = Math.max(132, ...lanes.map(({ cidr }) => cidr.length * monoWidth + 14));
  const { columns, width } = layOutColumns(groups, available, labelWidth);
  const networks = lanes.map(({ name }) => name);
  // The VIP hangs below its lane, so that lane comes last, after its IPv6 side.
  const vipLane = vip?.lane ?? 'control';
  const isVipLane = ({ name }: Lane): number =>
    Number(name === vipLane) + Number(baseNetwork(name) === vipLane);
  const placed = lanes
    .map((lane) => ({ ...lane, colour: networkTint(lane.name, networks) }))
    .sort((a, b) => isVipLane(a) - isVipLane(b))
    .map((lane, index) => ({
      ...lane,
      y: cardBottom + 10 + laneAbove + index * (laneHeight + laneGap),
    }));
  const last = placed.at(-1);
  const holders = columns.filter(({ group }) => group.role === 'control');
  const showsVip = vip && last && holders.length > 0;
  const height = last ? last.y + (showsVip ? vipDrop + 13 : laneBelow) + 2 : cardBottom + 2;

  return (
    <Picture label="Nodes on their networks" width={width} height={height}>
      {placed.map((lane) => (
        <LaneBand key={lane.name} {...{ lane, width, labelWidth }} />
      ))}
      {groups.map((group) => {
        const own = columns.filter((column) => column.group === group);
        const columnWidth = own[0]?.width ?? 0;
        const x = (own[0]?.x ?? 0) - columnWidth / 2 + 5;
        const span = own.length * columnWidth - 10;
        return (
          <g key={group.id}>
            <text
              className={classNames(styles.muted, styles.strong)}
              x={x + span / 2}
              y={8}
              textAnchor="middle"
            >
              {clip(group.label, span + 20, 6.3)}
            </text>
            <path className={styles.rule} d={`M${x} 19.5h${span}`} />
          </g>
        );
      })}
      {columns.map((column) => (
        <DiagramColumn key={column.node?.name ?? column.group.id} column={column} lanes={placed} />
      ))}
      {showsVip && <VipMark vip={vip} lane={last} holders={holders} />}
    </Picture>
  );
}

interface BandProps {
  readonly lane: Lane & PlacedLane;
  readonly width: number;
  readonly labelWidth: number;
}

function LaneBand({ lane, width, labelWidth }: BandProps): ReactNode {
  const { name, gateway, segments, y, colour } = lane;
  const cidr = segments > 1 ? `${segments} segments` : lane.cidr;
  const band = { x: 1, y: y - laneAbove, height: laneHeight, rx: 8 };
  const label = `${capitalised(name)} network: ${cidr}${gateway && segments === 1 ? `, gateway ${gateway}` : ''}`;
  return (
    <g style={tint(colour)}>
      <rect className={styles.wash} {...band} width={width - 2} />
      <path className={styles.line} d={`M${labelWidth + 6} ${y}H${width - 10}`} />
      <PartLink label={label} to={networkRoute(name)}>
        <rect className={styles.hotspot} {...band} width={labelWidth} />
        <text className={classNames(styles.strong, styles.tinted)} x={12} y={y - 17}>
          {clip(capitalised(name), labelWidth - 16)}
        </text>
        <text className={styles.mono} x={12} y={y}>
          {cidr}
        </text>
      </PartLink>
    </g>
  );
}

interface VipProps {
  readonly vip: Vip;
  readonly lane: PlacedLane;
  readonly holders: readonly PlacedColumn[];
}

/** Dashed lines lead to it from the control nodes, since any one of them may hold it. */
function VipMark({ vip, lane, holders }: VipProps): ReactNode {
  const { paths } = usePresentation();
  const x = holders.reduce((sum, holder) => sum + holder.x, 0) / holders.length;
  const y = lane.y + vipDrop;
  const text = vip.port ? hostAndPort(vip.address, vip.port) : vip.address;
  const width = text.length * monoWidth + 78;
  const place = vip.lane ? `on the ${vip.lane} network` : 'on none of the networks';
  return (
    <PartLink
      label={`API VIP: ${text}, ${place}`}
      to={{ section: 'cluster', field: paths.vip }}
      style={tint(vip.lane ? lane.colour : 'danger')}
    >
      {holders.map((holder) => {
        const tap = holder.taps.find((each) => each.lane === lane.name);
        const top = lane.y + (tap ? tapHeight(tap) / 2 : 0);
        const bend = (top + y - 13) / 2 + 4;
        const path = `M${holder.x} ${top}C${holder.x} ${bend + 8} ${x} ${bend - 8} ${x} ${y - 13}`;
        return <path key={holder.x} className={styles.tether} d={path} />;
      })}
      <rect
        className={classNames(styles.box, styles.bar)}
        x={x - width / 2}
        y={y - 13}
        width={width}
        height={26}
        rx={13}
      />
      <text className={styles.strong} x={x - width / 2 + 13} y={y}>
        API VIP
      </text>
      <text className={styles.mono} x={x + width / 2 - 13} y={y} textAnchor="end">
        {text}
      </text>
    </PartLink>
  );
}
