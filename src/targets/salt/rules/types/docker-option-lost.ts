import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { typed } from '../../../../findings/wording';
import { entriesOf } from '../../../../yaml/plain';
import { Float, isList, isMapping } from '../../../../yaml/value';

const optionsPath = ['docker', 'host', 'options'];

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
      const start = `The Docker option ${name} is ${typed(value)}`;
      const inner = isList(value) ? value : entriesOf(value).map(([, item]) => item);
      const isNumeric = /^(mtu|max-concurrent-\w+|shutdown-timeout|oom-score-adjust)$/.test(name);
      if (
        inner.some((item) => isList(item) || isMapping(item)) ||
        (name === 'features' && inner.length > 0)
      ) {
        yield {
          message: `The formula writes each value inside the Docker option ${name} as a string, so Docker does not start.`,
          path,
          severity: 'error',
        };
      } else if (isNumeric && typeof value === 'string') {
        yield {
          message: `${start}, which the formula writes as a string where Docker wants a number, so Docker does not start.`,
          path,
          severity: 'error',
        };
      } else if (
        value === null ||
        value instanceof Float ||
        (typeof value === 'number' && value !== 0 && value !== 1)
      ) {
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
