import { Copy, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { clusterNameProblem, domainProblem } from '../../edit/names';
import { parseCidr } from '../../net/subnet';
import { useModelStore } from '../../store/model-store';
import { previewChange, runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { Field } from '../controls/field';
import { TextBox } from '../controls/inputs';
import { Card } from '../controls/layout';
import { capitalised } from '../controls/words';
import { FormDialog, type FormField, type FormText } from '../forms/form-dialog';
import { ChangeDialog } from '../review/change-dialog';
import { usePresentation } from '../route/presented';

const nameField = {
  id: 'name',
  label: 'Cluster name',
  help: 'Names the folder under classes/cluster, and each class in it.',
  problem: clusterNameProblem,
};
const domainField = {
  id: 'domain',
  label: 'Domain',
  help: 'Ends each node’s full name, and so the name of its file.',
  problem: domainProblem,
};
const secretsField: FormField = {
  id: 'secrets',
  label: 'Secrets',
  help: 'A cluster that is running needs the secrets that it has.',
  initial: 'keep',
  input: {
    kind: 'choice',
    choices: [
      { value: 'keep', label: 'Keep them' },
      { value: 'fresh', label: 'Make fresh ones' },
    ],
  },
};

interface CloneDialogProps {
  readonly name: string;
  readonly domain: string;
  readonly onClose: () => void;
}

function CloneDialog({ name, domain, onClose }: CloneDialogProps): ReactNode {
  const { data: networks } = useQuery('cloneNetworks', undefined, { keepPrevious: true });
  if (!networks) return null;
  const copy = `${name}-2`;
  const label = name.replaceAll('_', '-');
  const subnetFields = networks.map((network) => ({
    id: `on_${network.name}`,
    label: `${capitalised(network.name)} subnet`,
    help: `In place of ${network.subnet}. Each address keeps its position.`,
    initial: network.free,
    problem: (text: string) => (parseCidr(text) ? undefined : `Type a subnet such as ${network.subnet}.`),
  }));
  const subnetsOf = (text: FormText): Record<string, string> =>
    Object.fromEntries(networks.map((network) => [network.name, text(`on_${network.name}`)]));
  return (
    <FormDialog
      title={`Clone ${name}`}
      description="The copy goes beside it in this model, with its own classes, node files, addresses and any secrets. A secret that cannot be replaced is named afterwards."
      submitLabel="Clone"
      showsNotes
      fields={[
        { ...nameField, initial: copy },
        {
          ...domainField,
          initial: `${label}-2.${domain.startsWith(`${label}.`) ? domain.slice(label.length + 1) : domain}`,
        },
        ...subnetFields,
      ]}
      onSubmit={(text) =>
        runChange('cloneCluster', { name: text('name'), domain: text('domain'), subnets: subnetsOf(text) })
      }
      onClose={onClose}
    />
  );
}

/** The cluster's name and domain. A change to either moves files, so each has a dialog. */
export function ClusterIdentity(): ReactNode {
  const { name = '', domain = '', isOnly = true } = useQuery('clusterIdentity', undefined).data ?? {};
  const [dialog, setDialog] = useState<'rename' | 'domain' | 'clone' | 'remove'>();
  const { words, hasSecrets } = usePresentation();
  const isLocked = useModelStore((state) => state.readOnly) || name === '';
  const close = (): void => setDialog(undefined);
  const row = (field: typeof nameField, value: string, action: string, opens: typeof dialog): ReactNode => (
    <Field label={field.label} help={field.help}>
      {(tied) => (
        <>
          <TextBox mono readOnly value={value} {...tied} />
          <Button disabled={isLocked} onClick={() => setDialog(opens)}>
            {action}
          </Button>
        </>
      )}
    </Field>
  );
  const actions = (
    <>
      {!isOnly && (
        <Button icon={Trash2} disabled={isLocked} onClick={() => setDialog('remove')}>
          Remove…
        </Button>
      )}
      <Button icon={Copy} disabled={isLocked} onClick={() => setDialog('clone')}>
        Clone…
      </Button>
    </>
  );

  return (
    <Card title="Name and domain" actions={actions}>
      {row(nameField, name, 'Rename…', 'rename')}
      {row(domainField, domain, 'Change…', 'domain')}
      {dialog === 'rename' && (
        <FormDialog
          title={`Rename ${name}`}
          description="Its folder moves, and every class list that names it follows."
          submitLabel="Rename"
          showsNotes
          fields={[{ ...nameField, initial: name }, ...(hasSecrets ? [secretsField] : [])]}
          onSubmit={(text) =>
            runChange('renameCluster', {
              name: text('name'),
              freshSecrets: hasSecrets && text('secrets') === 'fresh',
            })
          }
          onClose={close}
        />
      )}
      {dialog === 'domain' && (
        <FormDialog
          title="Change the domain"
          description={words.domainChange}
          submitLabel="Change domain"
          showsNotes
          fields={[{ ...domainField, initial: domain }]}
          onSubmit={(text) => runChange('changeDomain', { domain: text('domain') })}
          onClose={close}
        />
      )}
      {dialog === 'clone' && <CloneDialog name={name} domain={domain} onClose={close} />}
      {dialog === 'remove' && (
        <ChangeDialog
          title={`Remove ${name}`}
          description="Its folder and its node files are deleted from the model. Undo brings them back."
          change={() => previewChange('removeCluster', undefined)}
          confirmLabel="Remove cluster"
          onClose={close}
        />
      )}
    </Card>
  );
}
