import { ServerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import type { Overview } from '../../views/overview';
import type { MappedRange } from '../../views/topology/address-map';
import { Button } from '../controls/button';
import { Card, Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { AddressMap, rangeLabel } from '../pictures/address-map';
import { NetworkDiagram } from '../pictures/network-diagram';
import { RackDiagram } from '../pictures/rack-diagram';
import { usePresentation } from '../route/presented';
import { navigate } from '../route/route';
import { SummaryTiles } from './summary-tiles';

export default function OverviewScreen(): ReactNode {
  const { data, error } = useQuery('overview', undefined);
  const { name, domain } = data?.summary ?? {};
  const description =
    name && `The cluster ${name}${domain ? `, in ${domain}` : ''}. Click any part to change it.`;
  return (
    <Screen section="overview" description={description} size="wide">
      {error && <Notice tone="error">The cluster cannot be drawn: {error}</Notice>}
      {data ? <Parts {...data} /> : !error && <Loading />}
    </Screen>
  );
}

function Parts({ summary, network, racks, ranges }: Overview): ReactNode {
  const { words } = usePresentation();
  if (network.groups.length === 0) {
    const action = <Button onClick={() => navigate({ section: 'files' })}>Show the files</Button>;
    return (
      <EmptyState icon={ServerOff} title="This model has no nodes" actions={action}>
        {words.nodeSources}
      </EmptyState>
    );
  }
  const isAstray =
    network.groups.some(({ taps }) => taps.some(({ isOff }) => isOff)) || (network.vip && !network.vip.lane);
  const astray = isAstray ? ' A red address lies outside its network.' : '';
  const api = summary.loopbackPort
    ? ` Each reaches the API through its own HAProxy, at 127.0.0.1:${summary.loopbackPort}.`
    : '';
  const assumed = ranges.some(({ isAssumed }) => isAssumed)
    ? ' The model does not state the dashed ones.'
    : '';
  return (
    <>
      <SummaryTiles summary={summary} />
      <Card title="Networks" description={`Each node, and its address on each network.${api}${astray}`}>
        <NetworkDiagram {...network} />
      </Card>
      {racks.length > 0 && (
        <Card title="Racks" description="Each rack’s subnets and nodes. Routers join the subnets.">
          <RackDiagram racks={racks} />
        </Card>
      )}
      {ranges.length > 0 && (
        <Card
          title="Address map"
          description={`Every range in address order, not to scale, and how much of it the model takes.${assumed}`}
        >
          <AddressMap ranges={ranges} />
          <Overlaps ranges={ranges} />
        </Card>
      )}
    </>
  );
}

function Overlaps({ ranges }: { readonly ranges: readonly MappedRange[] }): ReactNode {
  const named = (range: MappedRange): string => `${rangeLabel(range)} (${range.cidr})`;
  const pairs = ranges.flatMap((range, index) =>
    ranges
      .filter((_, other) => other > index && range.overlaps.includes(other))
      .map((other) => `${named(range)} and ${named(other)} overlap.`),
  );
  return pairs.length > 0 && <Notice tone="warning">{pairs.join(' ')}</Notice>;
}
