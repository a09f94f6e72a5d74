import type { ReactNode } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import { controlCounts, type Layout, rangeOptions, type Ranges } from '../../targets/cluster-options';
import { targetChoices, versionOptions } from '../../targets/target-choices';
import { type ChoiceCard, ChoiceCards } from '../controls/choice-cards';
import { Field } from '../controls/field';
import { choicesOf, Select, TextBox } from '../controls/inputs';
import { Card } from '../controls/layout';
import {
  enginesOf,
  followAnswer,
  judgedByOthers,
  targetChoiceOf,
  type WizardField,
  type WizardForm,
} from './wizard-form';
import styles from './wizard.module.css';

const layoutChoices: readonly (ChoiceCard & { value: Layout })[] = [
  { value: 'two-nic', label: 'Two NICs', summary: 'One for deployment, one for the cluster.' },
  { value: 'single-nic', label: 'Single NIC', summary: 'One network carries everything.' },
  { value: 'bond-vlan', label: 'Bond with VLANs', summary: 'Two bonded NICs, a VLAN for each network.' },
];

const familyChoices: readonly ChoiceCard[] = [
  { value: 'ipv4', label: 'IPv4', summary: 'Nodes, pods and services have IPv4 only.' },
  { value: 'dual', label: 'Dual-stack', summary: 'Each has both. The API is on IPv4.' },
  { value: 'ipv6', label: 'IPv6', summary: 'No IPv4, so some downloads need NAT64 or a mirror.' },
];

const ipv6Help: Readonly<Record<keyof Ranges, string>> = {
  deployNetwork: 'As a rule a /64.',
  controlNetwork: 'As a rule a /64.',
  podRange: 'Up to a /48. Each node takes a /64 of it.',
  serviceRange: 'A /108 or smaller.',
};

const nicLabels: Readonly<Record<Layout, readonly [string, string]>> = {
  'two-nic': ['Deploy NIC', 'Control NIC'],
  'single-nic': ['NIC', ''],
  'bond-vlan': ['First NIC', 'Second NIC'],
};

const controlChoices = choicesOf(controlCounts.map(String));

interface WizardFieldsProps {
  readonly form: WizardForm;
  /** A table gives the nodes and their networks, so those are not asked for. */
  readonly hasTable: boolean;
  /** The card for that table. */
  readonly children: ReactNode;
}

export function WizardFields({ form, hasTable, children }: WizardFieldsProps): ReactNode {
  const { errors } = useFormState({ control: form.control });
  const [layout, target, ipFamilies] = useWatch({
    control: form.control,
    name: ['layout', 'target', 'ipFamilies'],
  });
  const choice = targetChoiceOf(target);
  const [firstNic, secondNic] = nicLabels[layout];

  const register = (name: WizardField): ReturnType<WizardForm['register']> =>
    form.register(name, { deps: judgedByOthers, onChange: () => followAnswer(form, name) });
  const text = (name: WizardField, label: string, help: string): ReactNode => (
    <Field key={name} stacked label={label} help={help} error={errors[name]?.message}>
      {(control) => <TextBox mono {...control} {...register(name)} />}
    </Field>
  );
  const ranges = (name: keyof Ranges, label: string, help: string): ReactNode =>
    rangeOptions({ ipFamilies }, name).map((option, index) =>
      index === 0 ? text(option, label, help) : text(option, `${label}, IPv6`, ipv6Help[name]),
    );

  return (
    <>
      <Card title="Target" description="What deploys the cluster.">
        <ChoiceCards
          label="Target"
          choices={targetChoices.map((each) => ({ ...each, value: each.id }))}
          inputProps={(value) => ({ ...register('target'), autoFocus: value === target })}
        />
        {choice?.hasMaster === false && (
          <div className={styles.pairs}>
            <Field stacked label="Kubernetes version" help="You can name any patch release later.">
              {(control) => (
                <Select choices={versionOptions(choice)} {...control} {...register('kubernetesVersion')} />
              )}
            </Field>
            {text('sshUser', 'SSH user', 'The playbook signs in as this user, who needs sudo.')}
          </div>
        )}
      </Card>
      <Card title="Cluster">
        <div className={styles.pairs}>
          {text('name', 'Cluster name', 'Its folder under classes/cluster.')}
          {text('domain', 'Domain', 'Follows each hostname, as in ctl01.demo.local.')}
          {!hasTable && (
            <Field stacked label="Control nodes" help="They run etcd and the API. Three survive losing one.">
              {(control) => <Select choices={controlChoices} {...control} {...register('control')} />}
            </Field>
          )}
          {!hasTable &&
            text('compute', 'Compute nodes', 'They run your pods. You can add or import more later.')}
        </div>
      </Card>
      {children}
      <Card title="Network engine" description="It connects the pods. You can switch later.">
        <ChoiceCards
          label="Network engine"
          choices={enginesOf(target).map((engine) => ({ ...engine, value: engine.id }))}
          inputProps={() => register('engine')}
        />
      </Card>
      <Card
        title="NIC layout"
        description="How each node is cabled. Roles and single nodes can differ later."
      >
        <ChoiceCards label="NIC layout" choices={layoutChoices} inputProps={() => register('layout')} />
        <div className={styles.pairs}>
          {text('firstNic', firstNic, 'Its name on the nodes, as "ip link" shows it.')}
          {layout !== 'single-nic' && text('secondNic', secondNic, 'The other NIC’s name on the nodes.')}
          {layout === 'bond-vlan' && text('deployVlan', 'Deploy VLAN', 'The tag of the deploy network.')}
          {layout === 'bond-vlan' && text('controlVlan', 'Control VLAN', 'The tag of the control network.')}
        </div>
      </Card>
      <Card title="Subnets" description="The suggestions grow with the number of nodes, and do not overlap.">
        {choice?.hasIpv6 && !hasTable && (
          <ChoiceCards
            label="IP families"
            choices={familyChoices}
            inputProps={() => register('ipFamilies')}
          />
        )}
        <div className={styles.pairs}>
          {layout !== 'single-nic' &&
            !hasTable &&
            ranges(
              'deployNetwork',
              'Deploy network',
              choice?.hasMaster
                ? 'Nodes reach the Salt master and the gateway here.'
                : 'Carries SSH, and the way to the gateway.',
            )}
          {!hasTable &&
            ranges('controlNetwork', 'Control network', 'Carries etcd, the API and the kubelets.')}
          {ranges('podRange', 'Pod range', 'Pods take their addresses from it.')}
          {ranges('serviceRange', 'Service range', 'Services take their cluster addresses from it.')}
        </div>
      </Card>
    </>
  );
}
