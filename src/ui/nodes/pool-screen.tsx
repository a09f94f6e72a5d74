import { ArrowLeft, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { Screen } from '../controls/layout';
import { EmptyState } from '../controls/states';
import { countOf } from '../controls/words';
import { SettingsForm } from '../forms/settings-form';
import { navigate, useRoute } from '../route/route';

/** One group's form. */
export default function PoolScreen(): ReactNode {
  const scope = useRoute((route) => route.scope);
  const { data: table } = useQuery('nodeTable', { role: 'compute' });
  const group = table?.groups.find(({ name }) => scope?.kind === 'group' && name === scope.group);
  const back = (
    <Button icon={ArrowLeft} onClick={() => navigate({ section: 'compute' })}>
      Compute nodes
    </Button>
  );
  return (
    <Screen
      section="pool"
      description={
        group && (
          <>
            What sets the group <strong>{group.name}</strong> apart. It has {countOf(group.size, 'node')}.
          </>
        )
      }
      actions={back}
    >
      {scope && group && <SettingsForm form="pool" scope={scope} />}
      {table && !group && (
        <EmptyState icon={SearchX} title="No such group">
          Choose one under Compute nodes, on the Groups tab.
        </EmptyState>
      )}
    </Screen>
  );
}
