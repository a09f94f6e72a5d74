import { type ReactNode, useState } from 'react';
import type { KubeletRole } from '../../edit/nodes/allocate';
import { useQuery } from '../../store/use-query';
import type { Choice } from '../controls/inputs';
import { Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { Tabs } from '../controls/tabs';
import { usePresentation } from '../route/presented';
import { GroupsPanel } from './groups-panel';
import { NodesPanel } from './nodes-panel';
import { RegistrationPanel } from './registration-panel';

type Tab = 'nodes' | 'groups' | 'registration';

const tabs: readonly Choice<Tab>[] = [
  { value: 'nodes', label: 'Nodes' },
  { value: 'groups', label: 'Groups' },
  { value: 'registration', label: 'Self-registration' },
];

export default function NodesScreen({ role }: { readonly role: KubeletRole }): ReactNode {
  const [tab, setTab] = useState<Tab>('nodes');
  const { canRegister } = usePresentation();
  const { data: table, error, revision } = useQuery('nodeTable', { role });
  const nodes = table && <NodesPanel role={role} table={table} revision={revision} />;

  const offered = tabs.filter(({ value }) => value !== 'registration' || canRegister);
  return (
    <Screen size="fill" section={role}>
      {error && <Notice tone="error">{error}</Notice>}
      {!table && !error && <Loading />}
      {role === 'control' && nodes}
      {role === 'compute' && table && (
        <Tabs label="Compute nodes" value={tab} tabs={offered} onChange={setTab}>
          {tab === 'nodes' && nodes}
          {tab === 'groups' && <GroupsPanel groups={table.groups} />}
          {tab === 'registration' && <RegistrationPanel groups={table.groups} />}
        </Tabs>
      )}
    </Screen>
  );
}
