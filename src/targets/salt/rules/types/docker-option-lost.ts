import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { withType } from '../../../../findings/wording';
import { entriesOf } from '../../../../yaml/plain';
import { lossOf, optionsPath } from '../../docker/docker-problems';

export default {
  id: 'docker-option-lost',
  severity: 'warning',
  explanation:
    'The formula writes only texts, booleans, and flat lists and mappings of texts into daemon.json. It drops numbers, and leaves a stray comma when the dropped option is the last. In quotes, a number is a string that Docker refuses.',
  example: 'parameters:\n  docker:\n    host:\n      options:\n        mtu: 1450',

  *checkSettings(node) {
    if (!node.isOn(['docker', 'host', 'enabled'])) return;
    const options = entriesOf(node.value(optionsPath));
    const isExtended = ['experimental', 'insecure_registries'].some(
      (name) => node.value(['docker', 'host', name]) !== undefined,
    );
    for (const [index, [name, value]] of options.entries()) {
      const path = [...optionsPath, name];
      const start = `The Docker option ${name} is ${withType(value)}`;
      const loss = lossOf(name, value);
      if (loss === 'nested') {
        yield {
          message: `The formula writes each value inside the Docker option ${name} as a string, so Docker does not start.`,
          path,
          severity: 'error',
        };
      } else if (loss === 'quoted') {
        yield {
          message: `${start}, which the formula writes as a string where Docker wants a number, so Docker does not start.`,
          path,
          severity: 'error',
        };
      } else if (loss === 'dropped') {
        const isLast = index > 0 && index === options.length - 1 && !isExtended;
        yield {
          message: `${start}, which the formula drops from daemon.json${isLast ? ', leaving a comma with which Docker does not start' : ''}.`,
          path,
          isAboutKey: true,
          severity: isLast ? 'error' : 'warning',
          fix: removeKey(name),
        };
      }
    }
  },
} satisfies Rule;
