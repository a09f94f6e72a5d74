import type { ReactNode } from 'react';
import type { Scope } from '../../spec/cluster-node';
import { controlNodes } from '../../spec/setting';
import { Screen, SideBySide } from '../controls/layout';
import { Tabs } from '../controls/tabs';
import { ActionButton } from '../forms/action-button';
import { ScopePicker, useScope } from '../forms/scope-picker';
import { FormStatus, SectionCard } from '../forms/settings-form';
import { useFormView } from '../forms/use-form-view';
import { InterfaceStack } from '../pictures/interface-stack';
import { usePresentation } from '../route/presented';
import { formatScope } from '../route/route-url';
import { useChosenInterface } from './use-chosen-interface';
import styles from './interfaces.module.css';

function Interfaces({ scope }: { readonly scope: Scope }): ReactNode {
  const state = useFormView({ form: 'interfaces', scope });
  const { writer } = usePresentation();
  const [devices] = state.view?.sections ?? [];
  const [node] = state.view?.nodes ?? [];
  const parts = devices?.parts ?? [];
  const { key, identity, choose } = useChosenInterface(
    parts.map(({ id }) => id),
    scope,
  );
  const chosen = parts.find(({ id }) => id === key);
  return (
    <>
      <FormStatus state={state} />
      {node && parts.length > 0 && <InterfaceStack node={node} selected={key} onSelect={choose} />}
      {devices?.description && <p className={styles.none}>{devices.description}</p>}
      {devices && !chosen && !devices.description && (
        <p className={styles.none}>{writer} manages no interface on these nodes yet.</p>
      )}
      <SideBySide>
        {devices?.actions.map((action) => (
          <ActionButton key={action.id} action={action} state={state} />
        ))}
      </SideBySide>
      {chosen && (
        <Tabs
          label="Interfaces"
          className={styles.tabs}
          value={chosen.id}
          tabs={parts.map(({ id, title }) => ({ value: id, label: title }))}
          onChange={choose}
        >
          <SectionCard
            section={chosen}
            state={state}
            keyOf={(id) => id.replace(chosen.id, () => identity ?? '')}
          />
        </Tabs>
      )}
    </>
  );
}

export default function InterfacesScreen(): ReactNode {
  const scope = useScope(usePresentation().screens.interfaces?.scope ?? controlNodes);
  return (
    <Screen section="interfaces">
      {scope && <ScopePicker scope={scope} withMaster />}
      {scope && <Interfaces key={formatScope(scope)} scope={scope} />}
    </Screen>
  );
}
