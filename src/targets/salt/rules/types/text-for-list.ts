import { respell } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, withType } from '../../../../findings/wording';
import type { Path } from '../../../../yaml/value';

function effectOn(name: string, path: Path): string {
  if (path[0] === 'docker' && path[2] === 'options')
    return 'daemon.json gets a string, and Docker does not start';
  if (name === 'name_servers')
    return 'it cannot be added to, and works only because Salt splits it at spaces';
  if (name.endsWith('_cmds')) return 'it cannot be added to, and Salt may not take it as one command';
  const isRefused = ['pkgs', 'services', 'names', 'arp_ip_target'].includes(name);
  return isRefused ? 'Salt refuses it' : 'the formula splits it into characters';
}

export default {
  id: 'text-for-list',
  severity: 'error',
  explanation:
    'Where a formula loops over a list and finds a text, it loops over the characters. Even one item needs its dash.',
  example: 'parameters:\n  docker:\n    host:\n      insecure_registries: registry.lab',

  checkKey({ key, path, value }) {
    if (key?.type !== 'list' || typeof value !== 'string' || value === '') return undefined;
    const name = String(path.at(-1));
    const items = name.endsWith('_cmds') ? [value] : value.split(/[\s,]+/).filter(Boolean);
    const effect = effectOn(name, path);
    return {
      message: `${keyName(path)} is ${withType(value)}, not a list, so ${effect}.`,
      severity: name === 'name_servers' || name.endsWith('_cmds') ? 'warning' : 'error',
      path,
      isAboutKey: true,
      fix: (site, project) => {
        if (typeof site.raw !== 'string') return undefined;
        const list = site.raw === value ? items : [site.raw];
        const fix = respell(path, site.raw, list, 'Make it a list')(site, project);
        // Where to split a text is a guess, and a reference may give another node a list.
        return fix && { ...fix, isSafe: fix.isSafe && site.raw === items[0] };
      },
    };
  },
} satisfies Rule;
