import type { ReactNode } from 'react';
import type { ClusterNode, Scope } from '../../spec/cluster-node';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { navigate, useRoute } from '../route/route';
import { sections } from '../route/sections';
import styles from '../controls/pane.module.css';

function isWithin(node: ClusterNode, scope: Scope): boolean {
  if (scope.kind === 'role') return node.role === scope.role;
  if (scope.kind === 'group') return node.group === scope.group;
  return scope.kind === 'cluster' || scope.node === node.name || scope.node === node.hostname;
}

/** Says why a node that the user picked does not follow the form. */
export function ScopeNotice({ node }: { readonly node: ClusterNode }): ReactNode {
  const route = useRoute();
  // A link to a field brings the form to its node.
  const scope = route.scope ?? (route.field ? undefined : sections[route.section].scope);
  if (route.node !== node.name || !scope || isWithin(node, scope)) return null;
  const action = (
    <Button size="small" onClick={() => navigate({ node: undefined })}>
      Show one that is
    </Button>
  );
  return (
    <div className={styles.notices}>
      <Notice banner actions={action}>
        {node.hostname} is not among the nodes that the form edits.
      </Notice>
    </div>
  );
}
