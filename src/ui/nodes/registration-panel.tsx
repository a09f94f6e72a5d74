import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import type { GroupRow } from '../../views/node-table';
import { Button, IconButton } from '../controls/button';
import { Field } from '../controls/field';
import { TextBox } from '../controls/inputs';
import { Card, Stack } from '../controls/layout';
import { Notice } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { makeChange } from '../controls/toast';
import { FormDialog } from '../forms/form-dialog';
import { usePresentation } from '../route/presented';
import { groupField } from './shared-fields';
import styles from './table.module.css';

function HostnameTrial(): ReactNode {
  const [typed, setTyped] = useState('');
  const { master } = usePresentation();
  const hostname = typed.trim();
  const { data } = useQuery('tryHostname', { hostname }, { enabled: hostname !== '', keepPrevious: true });
  const trial = hostname === '' ? undefined : data;
  return (
    <Card title="Try a hostname" description="See the node that a machine would become. Nothing is changed.">
      <Field label="Hostname to try" help="Its addresses are made up here. A real machine reports its own.">
        {(tied) => <TextBox mono value={typed} onChange={({ target }) => setTyped(target.value)} {...tied} />}
      </Field>
      {trial?.refusal && <Notice tone="warning">{trial.refusal}</Notice>}
      {trial?.file && (
        <>
          <Notice tone={trial.faults.length > 0 ? 'error' : 'success'}>
            <p>
              It matches {trial.rules.join(', ')}, and the {master} would write this file
              {trial.faults.length > 0 && ', which reclass would refuse'}.
            </p>
            {trial.faults.slice(0, 3).map((fault) => (
              <p key={fault}>{fault}</p>
            ))}
          </Notice>
          <pre className={styles.file}>{trial.file}</pre>
        </>
      )}
    </Card>
  );
}

export function RegistrationPanel({ groups }: { readonly groups: readonly GroupRow[] }): ReactNode {
  const { data: rules } = useQuery('registrationRules', undefined);
  const { master } = usePresentation();
  const [isAdding, setAdding] = useState(false);
  const readOnly = useModelStore((state) => state.readOnly);
  const add = (
    <Button icon={Plus} disabled={readOnly} onClick={() => setAdding(true)}>
      Add rule
    </Button>
  );
  return (
    <Stack className={styles.scrolls}>
      <Card
        title="Rules"
        description={`A machine that matches a rule needs no entry in the table: it reports its name and addresses to the ${master}, which writes its node file.`}
        actions={add}
      >
        {rules?.length === 0 && (
          <p className={styles.muted}>No rules yet: only declared nodes join the cluster.</p>
        )}
        {rules && rules.length > 0 && (
          <ul className={styles.list}>
            {rules.map(({ name, condition, classes, place }) => (
              <li key={name}>
                <div>
                  <strong>{condition}</strong>
                  <p className={styles.muted}>{classes.join(', ')}</p>
                </div>
                {place && <PlaceLink place={place} />}
                <IconButton
                  icon={Trash2}
                  size="small"
                  label={`Remove the rule ${name}`}
                  disabled={readOnly}
                  onClick={() => makeChange('removeRegistrationRule', { name })}
                />
              </li>
            ))}
          </ul>
        )}
      </Card>
      <HostnameTrial />
      {isAdding && (
        <FormDialog
          title="Let compute nodes register themselves"
          description="Each takes the addresses that it reports, on every network that compute nodes are on."
          submitLabel="Add rule"
          fields={[
            { id: 'prefix', label: 'Hostname starts with', help: 'Such as cmp.', initial: 'cmp' },
            ...groupField(groups),
          ]}
          onSubmit={(text) =>
            runChange('addRegistrationRule', { prefix: text('prefix'), group: text('group') || undefined })
          }
          onClose={() => setAdding(false)}
        />
      )}
    </Stack>
  );
}
