import type { Rule } from '../../../../findings/rule';
import { configFile, readSettings } from '../../../../reclass/settings';
import { positionAt } from '../../../../yaml/locate';
import { saltSwitches } from '../../nodes/reclass-options';

export default {
  id: 'unread-option',
  severity: 'warning',
  explanation:
    'The Salt master never reads reclass-config.yml. Its options are under salt:master:pillar:reclass, and the pillars shown follow those. An option that only the file has makes the reclass command disagree with Salt.',
  example: '# reclass-config.yml\nallow_none_override: true',

  *checkCluster({ project: { inventory } }) {
    const { saltOptions, files } = inventory;
    const config = files.get(configFile);
    if (saltOptions === undefined || config === undefined) return;
    const effectOf = (text: string): string => JSON.stringify(readSettings(config, text).settings);
    for (const { 0: entry, 1: key = '', index } of config.matchAll(/^\uFEFF?(\w+) *:.*(?:\r?\n[ -].*)*/gm)) {
      if (effectOf(entry) === effectOf('{}') || saltOptions.includes(`${key}:`)) continue;
      const cure = [...saltSwitches, 'class_mappings'].includes(key)
        ? 'Set it under salt:master:pillar:reclass too.'
        : 'The salt formula has no way to set it.';
      yield {
        message: `The Salt master never reads ${configFile}, so its pillars, which are those shown, resolve without this ${key}. ${cure}`,
        place: { file: configFile, line: positionAt(config, index).line },
        nodes: [],
      };
    }
  },
} satisfies Rule;
