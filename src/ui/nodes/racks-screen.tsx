import { Plus, Rows3 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { runsKubelet } from '../../spec/cluster-node';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import type { RackRow } from '../../views/topology/rack-rows';
import { Button } from '../controls/button';
import { Card, Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { countOf } from '../controls/words';
import { SettingsForm } from '../forms/settings-form';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';
import { ClassMenu } from './class-menu';
import { NewRackDialog, rackNameField } from './new-rack-dialog';
import { overrideItems } from './overrides';
import styles from './table.module.css';

const choose = (rack: string): void =>
  navigate({ scope: { kind: 'rack', rack }, node: undefined, field: undefined });

interface RackLineProps {
  readonly rack: RackRow & { readonly name: string };
  readonly isChosen: boolean;
}

function RackLine({ rack: { name, size, segments }, isChosen }: RackLineProps): ReactNode {
  const items = overrideItems({ kind: 'rack', rack: name }, usePresentation());
  return (
    <li data-selected={isChosen}>
      <button type="button" className={styles.rack} aria-current={isChosen} onClick={() => choose(name)}>
        <strong>{name}</strong> <span className={styles.muted}>{countOf(size, 'node')}</span>{' '}
        <code className={styles.muted}>{segments[0]?.cidr}</code>
      </button>
      <ClassMenu kind="rack" name={name} nameField={rackNameField} items={items} onRenamed={choose} />
    </li>
  );
}

export default function RacksScreen(): ReactNode {
  const { data, error } = useQuery('rackRows', undefined);
  const [isAdding, setAdding] = useState(false);
  const readOnly = useModelStore((state) => state.readOnly);
  const wanted = useRoute(({ scope }) => (scope?.kind === 'rack' ? scope.rack : undefined));
  const racks = (data ?? []).flatMap(({ name, ...rack }) => (name === undefined ? [] : { name, ...rack }));
  const unplaced = data
    ?.find(({ name }) => name === undefined)
    ?.shelves.filter(runsKubelet)
    .reduce((sum, { count }) => sum + count, 0);
  const chosen = (racks.find(({ name }) => name === wanted) ?? racks[0])?.name;
  // The preview follows the URL, and would show a node of any rack.
  const lacksScope = useRoute(({ section, scope }) => section === 'racks' && !scope);
  useEffect(() => {
    if (lacksScope && chosen !== undefined)
      navigate({ scope: { kind: 'rack', rack: chosen } }, { replace: true });
  }, [lacksScope, chosen]);
  const add = (
    <Button variant="primary" icon={Plus} disabled={readOnly} onClick={() => setAdding(true)}>
      New rack
    </Button>
  );
  return (
    <Screen section="racks">
      {error && <Notice tone="error">{error}</Notice>}
      {!data && !error && <Loading />}
      {data && racks.length === 0 && (
        <EmptyState icon={Rows3} title="No racks yet" actions={add}>
          Every node is on the cluster’s own subnets, and in no zone.
        </EmptyState>
      )}
      {chosen !== undefined && (
        <>
          <Card
            title={countOf(racks.length, 'rack')}
            description={`${unplaced ? `No rack yet for ${countOf(unplaced, 'node')}. ` : ''}To fill a rack, select nodes under Control nodes or Compute nodes.`}
            actions={add}
          >
            <ul className={`${styles.list} ${styles.racks}`} aria-label="Racks">
              {racks.map((rack) => (
                <RackLine key={rack.name} rack={rack} isChosen={rack.name === chosen} />
              ))}
            </ul>
          </Card>
          <SettingsForm form="racks" scope={{ kind: 'rack', rack: chosen }} />
        </>
      )}
      {isAdding && <NewRackDialog nodes={[]} onAdded={choose} onClose={() => setAdding(false)} />}
    </Screen>
  );
}
