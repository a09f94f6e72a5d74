import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import { Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { NodesPanel } from './nodes-panel';

export default function ControlScreen(): ReactNode {
  const { data: table, error, revision } = useQuery('nodeTable', { role: 'control' });
  return (
    <Screen
      size="fill"
      title="Control nodes"
      description="They run etcd and the API server. Member lists, HAProxy, keepalived, certificates and host entries follow each change."
    >
      {error && <Notice tone="error">{error}</Notice>}
      {table ? <NodesPanel role="control" table={table} revision={revision} /> : !error && <Loading />}
    </Screen>
  );
}
