import type { Draft } from '../../../edit/draft';
import { displayItems } from '../../../edit/fields/field-value';
import { settledBy } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Interface } from '../../../spec/interface';
import { meets, roleKey } from '../../../spec/setting';
import { sameValue } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { inPlace, interfaceRow, interfacesOf, pillarOf, rolesIn } from '../../linux/network/host-interface';
import { interfacesForm } from '../../linux/network/interfaces-form';
import { routesForm } from '../../linux/network/routes-form';
import { wiringsOf } from '../../linux/network/wirings';

// The shared forms, with what Salt and ifupdown need beyond them.

const bridgesOf = (project: Project, scope: Scope): number =>
  interfacesOf(project, scope).filter(({ type }) => type === 'bridge').length;

/** The formula installs the tools for bridges only when `bridge` says anything but `none`. */
function followBridges(draft: Draft, scope: Scope): void {
  const { project } = draft;
  const keys = [roleKey(rolesIn(scope), 'linux:network:bridge')];
  const hasBridge = bridgesOf(project, scope) > 0;
  const tools = dig(pillarOf(project, scope), 'linux', 'network', 'bridge') ?? 'none';
  if (hasBridge && tools === 'none') writeField(draft, scope, keys, 'linux', inPlace);
  const { layers, model } = readField(project, scope, keys);
  if (tools !== 'linux' || hasBridge || !layers.every((layer) => model.ownsLayer(layer))) return;
  const others = wiringsOf(project).filter((each) => bridgesOf(project, each.scope) > 0);
  unsetField(draft, scope, keys);
  for (const each of others) followBridges(draft, each.scope);
}

function refuseSecondGateway({ before, project }: Draft, scope: Scope): void {
  const [old = [], now = []] = [before, project].map((each) =>
    interfacesOf(each, scope).filter(({ settings }) => dig(settings, 'gateway')),
  );
  const [first] = old;
  if (
    first &&
    now.length > old.length &&
    dig(pillarOf(project, scope), 'linux', 'network', 'resolv') === undefined
  )
    throw new Refusal(
      `${first.name} has the default gateway, and Salt fails on a second. Clear that one first.`,
    );
}

function requireArpTargets({ before, project }: Draft, scope: Scope): void {
  const lacking = (each: Project): Interface[] =>
    interfacesOf(each, scope).filter(
      ({ key, settings }) =>
        meets(settings, interfaceRow(each, key, 'arp_ip_target')?.requiredWhen) &&
        !dig(settings, 'arp_ip_target'),
    );
  const bond = lacking(project).at(-1);
  if (bond && lacking(project).length > lacking(before).length)
    throw new Refusal(`Salt wants an ARP target for ${bond.bondMode}. Add one below first.`);
}

export const saltInterfacesForm = settledBy(interfacesForm, (draft, scope) => {
  refuseSecondGateway(draft, scope);
  requireArpTargets(draft, scope);
  if (bridgesOf(draft.before, scope) !== bridgesOf(draft.project, scope)) followBridges(draft, scope);
});

/** Salt replaces resolv.conf as soon as `resolv` is there, and fails if that has no nameservers. */
export const saltRoutesForm = settledBy(routesForm, (draft, scope) => {
  const resolvers = (project: Project): (Value | undefined)[] =>
    ScopedModel.of(project, scope).representatives.map(({ node }) =>
      dig(node.parameters, 'linux', 'network', 'resolv'),
    );
  const hasNameservers = (resolv: Value | undefined): boolean => displayItems(dig(resolv, 'dns')).length > 0;
  const old = resolvers(draft.before);
  for (const [index, resolv] of resolvers(draft.project).entries()) {
    if (resolv === undefined || hasNameservers(resolv) || sameValue(resolv, old[index])) continue;
    const advice = hasNameservers(old[index]) ? 'Keep at least one nameserver' : 'Add a nameserver first';
    throw new Refusal(`${advice}, or resolv.conf would name none.`);
  }
});
