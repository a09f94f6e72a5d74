import { type ReactNode, useState } from 'react';
import { useQuery } from '../../store/use-query';
import { Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { Tabs } from '../controls/tabs';
import { GroupsPanel } from './groups-panel';
import { NodesPanel } from './nodes-panel';
import { RegistrationPanel } from './registration-panel';

const tabs = [
  { value: 'nodes', label: 'Nodes' },
  { value: 'groups', label: 'Groups' },
  { value: 'registration', label: 'Self-registration' },
] as const;

export default function ComputeScreen(): ReactNode {
  const [tab, setTab] = useState<(typeof tabs)[number]['value']>('nodes');
  const { data: table, error, revision } = useQuery('nodeTable', { role: 'compute' });
  return (
    <Screen
      size="fill"
      title="Compute nodes"
      description="They run the pods. Click a name or an address to change it."
    >
      {error && <Notice tone="error">{error}</Notice>}
      {!table && !error && <Loading />}
      {table && (
        <Tabs label="Compute nodes" value={tab} tabs={tabs} onChange={setTab}>
          {tab === 'nodes' && <NodesPanel role="compute" table={table} revision={revision} />}
          {tab === 'groups' && <GroupsPanel groups={table.groups} />}
          {tab === 'registration' && <RegistrationPanel groups={table.groups} />}
        </Tabs>
      )}
    </Screen>
  );
}
