import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { clusterNameProblem, domainProblem } from '../../cluster/rename/names';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { Field } from '../controls/field';
import { TextInput } from '../controls/inputs';
import { Card } from '../controls/layout';
import { FormDialog } from './form-dialog';

const nameField = {
  name: 'name',
  label: 'Cluster name',
  help: 'Names the folder under classes/cluster, and each class in it.',
  problem: clusterNameProblem,
};
const domainField = {
  name: 'domain',
  label: 'Domain',
  help: 'Ends each node’s full name, and so the name of its file.',
  problem: domainProblem,
};
const secretsField = {
  name: 'secrets',
  label: 'Secrets',
  help: 'A cluster that is running needs the secrets that it has.',
  initial: 'keep',
  choices: [
    { value: 'keep', label: 'Keep them' },
    { value: 'fresh', label: 'Make fresh ones' },
  ],
};

/** The cluster's name and domain. A change to either moves files, so each has a dialog. */
export function ClusterIdentity(): ReactNode {
  const { name = '', domain = '' } = useQuery('clusterIdentity', undefined).data ?? {};
  const [dialog, setDialog] = useState<'rename' | 'domain' | 'clone'>();
  const isLocked = useModelStore((state) => state.readOnly) || name === '';
  const close = (): void => setDialog(undefined);
  const row = (field: typeof nameField, value: string, action: string, opens: typeof dialog): ReactNode => (
    <Field label={field.label} help={field.help}>
      {(tied) => (
        <>
          <TextInput mono readOnly value={value} {...tied} />
          <Button disabled={isLocked} onClick={() => setDialog(opens)}>
            {action}
          </Button>
        </>
      )}
    </Field>
  );
  const clone = (
    <Button icon={Copy} disabled={isLocked} onClick={() => setDialog('clone')}>
      Clone…
    </Button>
  );

  return (
    <Card title="Name and domain" actions={clone}>
      {row(nameField, name, 'Rename…', 'rename')}
      {row(domainField, domain, 'Change…', 'domain')}
      {dialog === 'rename' && (
        <FormDialog
          title={`Rename ${name}`}
          description="Its folder moves, and every class list that names it follows."
          submitLabel="Rename"
          fields={[{ ...nameField, initial: name }, secretsField]}
          onSubmit={(text) =>
            runChange('renameCluster', { name: text('name'), freshSecrets: text('secrets') === 'fresh' })
          }
          onClose={close}
        />
      )}
      {dialog === 'domain' && (
        <FormDialog
          title="Change the domain"
          description="Every node file is renamed. To Salt, a node under a new name is a new minion."
          submitLabel="Change domain"
          fields={[{ ...domainField, initial: domain }]}
          onSubmit={(text) => runChange('changeDomain', { domain: text('domain') })}
          onClose={close}
        />
      )}
      {dialog === 'clone' && (
        <FormDialog
          title={`Clone ${name}`}
          description="The copy goes beside it in this model, with its own class names, node files and fresh secrets."
          submitLabel="Clone"
          fields={[
            { ...nameField, initial: `${name}-2` },
            { ...domainField, initial: domain.includes(name) ? domain.replace(name, `${name}-2`) : '' },
          ]}
          onSubmit={(text) => runChange('cloneCluster', { name: text('name'), domain: text('domain') })}
          onClose={close}
        />
      )}
    </Card>
  );
}
