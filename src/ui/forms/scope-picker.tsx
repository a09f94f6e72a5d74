import { type ReactNode, useId } from 'react';
import type { Scope } from '../../spec/cluster-node';
import { useQuery } from '../../store/use-query';
import { type Choice, Select } from '../controls/inputs';
import { NodePicker } from '../controls/node-picker';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';
import { formatScope, parseScope } from '../route/route-url';
import { OtherClustersPicker } from './other-clusters';
import styles from './forms.module.css';

interface ScopePickerProps {
  readonly scope: Scope;
  /** For settings that every host has, a master too. */
  readonly withMaster?: boolean;
}

const oneNode = 'node';

/** Chooses the nodes that a form reads from and writes for. The choice lives in the address bar. */
export function ScopePicker({ scope, withMaster }: ScopePickerProps): ReactNode {
  const id = useId();
  const { master } = usePresentation();
  const previewed = useRoute((route) => route.node);
  const { data } = useQuery('scopeChoices', { scope, previewed }, { keepPrevious: true });
  const groups = new Set([...(data?.groups ?? []), ...(scope.kind === 'group' ? [scope.group] : [])]);
  const racks = new Set([...(data?.racks ?? []), ...(scope.kind === 'rack' ? [scope.rack] : [])]);
  const choices: Choice[] = [
    { value: 'cluster', label: 'Whole cluster' },
    { value: 'role:control', label: 'Control nodes' },
    { value: 'role:compute', label: 'Compute nodes' },
    ...(withMaster && master ? [{ value: 'role:master', label: master }] : []),
    ...[...racks].map((rack) => ({ value: formatScope({ kind: 'rack', rack }), label: `Rack ${rack}` })),
    ...[...groups].map((group) => ({
      value: formatScope({ kind: 'group', group }),
      label: `Group ${group}`,
    })),
    { value: oneNode, label: 'One node' },
  ];
  const go = (chosen: Scope | undefined): void =>
    navigate({ scope: chosen, node: chosen?.kind === 'node' ? chosen.node : undefined, field: undefined });

  return (
    <div className={styles.scope}>
      <label htmlFor={id}>Applies to</label>
      <Select
        id={id}
        choices={choices}
        value={scope.kind === 'node' ? oneNode : formatScope(scope)}
        disabled={!data}
        onChange={({ target: { value } }) =>
          go(value === oneNode && data?.node ? { kind: 'node', node: data.node.name } : parseScope(value))
        }
      />
      {scope.kind === 'node' ? (
        <NodePicker
          label="Node to edit"
          hostname={data?.node?.hostname}
          onPick={(node) => go({ kind: 'node', node })}
        />
      ) : (
        <OtherClustersPicker />
      )}
    </div>
  );
}

/**
 * The scope in the address bar. Interfaces belong to roles, so a link to one that names only a node
 * means that node's role, and a usual role that no node has gives way to another. Undefined until
 * that role is known.
 */
export function useScope(usual: Scope): Scope | undefined {
  const scope = useRoute((route) => route.scope);
  const { paths } = usePresentation();
  const previewed = useRoute(({ node, field }) =>
    !scope && field?.startsWith(paths.interfaces) ? node : undefined,
  );
  const isOpen = previewed !== undefined || (!scope && usual.kind === 'role');
  const { data, error } = useQuery('scopeChoices', { scope: usual, previewed }, { enabled: isOpen });
  if (!isOpen || error) return scope ?? usual;
  if (!data?.node) return data && usual;
  const { role, name } = data.node;
  return role === 'other' ? { kind: 'node', node: name } : { kind: 'role', role };
}
