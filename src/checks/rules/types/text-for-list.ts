import { replaceValue } from '../../fixes/edit-entry';
import type { Rule } from '../../rule';
import { keyName, typed } from '../../wording';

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
    const effect =
      path.at(-2) === 'options'
        ? 'daemon.json gets a string, and Docker does not start'
        : 'it is not read as one item';
    const isSplit =
      ['dns', 'search', 'options', 'insecure_registries', 'use_interfaces', 'no_proxy', 'hosts'].includes(
        name,
      ) && path.at(-2) !== 'options';
    // Salt itself splits these, or takes one value for a list of one.
    if (name === 'name_servers' || name.endsWith('_cmds')) return undefined;
    return {
      message: `${keyName(path)} is ${typed(value)}, not a list, so ${isSplit ? 'the formula splits it into characters' : effect}.`,
      path,
      isAboutKey: true,
      fix: (site, project) =>
        typeof site.raw === 'string'
          ? replaceValue(
              site.raw,
              site.raw === value ? items : [site.raw],
              'Make it a list',
              site.raw !== value && items.length > 1,
            )(site, project)
          : undefined,
    };
  },
} satisfies Rule;
