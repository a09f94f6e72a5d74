import { languages } from 'monaco-editor/editor';

type Grammar = languages.IMonarchLanguage;
type Rule = languages.IMonarchLanguageRule;

const lineEnd = /(?=\s*$|\s+#)/.source;
const wholeValue = (pattern: RegExp): RegExp => new RegExp(`(?:${pattern.source})${lineEnd}`);

const references: [RegExp, string][] = [
  [/\\\$[{[]/, 'string'],
  [/\$\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\$\[[^\]]*\]/, 'reference'],
];

// A state that ends with its line is left at the start of the next one.
const leaveAtLineStart: Rule = [/^./, { token: '@rematch', next: '@popall' }];

const yaml: Grammar = {
  tokenizer: {
    root: [
      [/^( *)(?=[^#]*[:-] +[|>][-+\d]*\s*(?:#.*)?$)(?=- +[|>]|[^-\s])/, { token: '', next: '@header.$1' }],
      { include: '@entry' },
    ],
    entry: [
      [/\s+/, ''],
      [/#.*/, 'comment'],
      [/---|[-?](?=\s|$)/, 'delimiter'],
      [/("[^"]*"|'[^']*'|[^\s"'[{](?:(?! #).)*?)(:)(?=\s|$)/, ['key', 'delimiter']],
      [/[&*!]\S+/, 'anchor'],
      [wholeValue(/[Tt]rue|[Ff]alse|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff|null|~/), 'keyword'],
      [wholeValue(/[-+]?\d+(?:\.\d+)?/), 'number'],
      [/"/, 'string', '@double'],
      [/'/, 'string', '@single'],
      ...references.map(([pattern, token]): Rule => [pattern, token, '@plain']),
      [/./, 'string', '@plain'],
    ],
    plain: [leaveAtLineStart, [/\s#.*/, 'comment'], ...references, [/[^\s$\\]+|./, 'string']],
    double: [...references, [/"/, 'string', '@pop'], [/\\.|[^"$\\]+|./, 'string']],
    single: [...references, [/''/, 'string'], [/'/, 'string', '@pop'], [/[^'$\\]+|./, 'string']],
    header: [
      [/[|>][-+\d]*(?=\s*(?:#.*)?$)/, { token: 'delimiter', switchTo: '@block.$S2' }],
      [/[:-](?= )/, 'delimiter'],
      [/./, 'key'],
    ],
    block: [
      [/^(?!$S2 )\s*\S/, { token: '@rematch', next: '@popall' }],
      ...references,
      [/[^$\\]+|./, 'string'],
    ],
  },
};

const json: Grammar = {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'key'],
      [/"(?:[^"\\]|\\.)*"/, 'string'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/true|false|null/, 'keyword'],
      [/[{}[\],:]/, 'delimiter'],
    ],
  },
};

/** Environment files and small scripts. */
const shell: Grammar = {
  tokenizer: {
    root: [
      [/^\s*#.*/, 'comment'],
      [/^\w+(?==)/, 'key'],
      [/--[\w-]+/, 'flag'],
      [/\$\w+|\$\{[^}]*\}/, 'reference'],
      [/\\$|[="]/, 'delimiter'],
      [/(?:if|then|else|fi|exit|export)(?![\w-])/, 'keyword'],
      [/\w[\w./:-]*/, 'string'],
    ],
  },
};

/** `/etc/network/interfaces` and `resolv.conf`: a keyword, then its words. */
const interfaces: Grammar = {
  tokenizer: {
    root: [
      [/^\s*#.*/, 'comment'],
      [/^\S+/, 'key'],
      [/^\s+\S+/, 'flag'],
      [/(?:inet6?|static|dhcp|manual|loopback)(?!\S)/, 'keyword'],
      [/\S+/, 'string'],
    ],
  },
};

export function registerGrammars(): void {
  for (const [id, grammar] of Object.entries({ yaml, json, shell, interfaces })) {
    languages.register({ id });
    languages.setMonarchTokensProvider(id, grammar);
    languages.setLanguageConfiguration(id, { brackets: [], colorizedBracketPairs: [] });
  }
  languages.setLanguageConfiguration('yaml', {
    comments: { lineComment: '#' },
    wordPattern: /[\w.-]+/g,
    folding: { offSide: true },
    onEnterRules: [{ beforeText: /:\s*$/, action: { indentAction: languages.IndentAction.Indent } }],
  });
}
