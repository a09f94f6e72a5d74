import { describe, expect, it } from 'vitest';
import { toPlain } from '../test-support/to-plain';
import { fromPlain } from '../yaml/plain';
import { splitLines } from './line-outline';
import { SecretMask } from './mask-secrets';
import { secretSpans } from './secret-spans';

const secretsIn = (text) =>
  secretSpans(text).map(({ line, column, endColumn }) =>
    splitLines(text)[line - 1].slice(column - 1, endColumn - 1),
  );

describe('secrets in a file', () => {
  it('are found under their keys, quoted or not, without the comment', () => {
    const text = `\uFEFFadmin_password: a#1 b  # why\r\n~api_token_generated: "x # y"\r\nusers:\n- password: 'it''s'\n`;
    expect(secretsIn(text)).toEqual(['a#1 b', '"x # y"', "'it''s'"]);
  });

  it('are found in a block, a list, a table of tokens and a URL', () => {
    const text =
      'private_key: |\n  AAA\n\n  B: B\nnext: 1\ntoken:\n  kubelet: t1\npsk:\n- p1\nproxy: http://me:pw@host/\n';
    expect(secretsIn(text)).toEqual(['AAA', 'B: B', 't1', 'p1', 'pw']);
  });

  it('leave references, switches and look-alike keys alone', () => {
    const text =
      'password: ${_param:x}\npassword_auth: text\nsecret: false\ntoken: # none\nkey: /calico\ntoken_ttl: 5\n';
    expect(secretsIn(text)).toEqual([]);
  });

  it('finds those in a flow mapping', () => {
    const text = 'admin: { user: me, password: p w, db: {token: "a, b"}, api_key: null }\n';
    expect(secretsIn(text)).toEqual(['p w', '"a, b"']);
  });
});

describe('secrets in a pillar', () => {
  const pillar = fromPlain({
    _param: { db_password: 'a.b*cdef', short_token: 'ab', pin_password: 123456 },
    app: { dsn: 'user a.b*cdef end', other: 'aXbbcdef', word: 'about', list: ['123456x'], password: true },
  });

  it('are masked under their keys and wherever they are embedded', () => {
    const mask = new SecretMask([pillar]);
    expect(toPlain(mask.value(pillar, []))).toEqual({
      _param: { db_password: '••••••••', short_token: '••••••••', pin_password: '••••••••' },
      app: {
        dsn: 'user •••••••• end',
        other: 'aXbbcdef',
        word: 'about',
        list: ['••••••••x'],
        password: true,
      },
    });
    expect(mask.hasFoundAny).toBe(true);
  });

  it('are only noticed once revealed', () => {
    const mask = new SecretMask([pillar], true);
    expect(mask.value(pillar, [])).toEqual(pillar);
    expect(mask.hasFoundAny).toBe(true);
  });

  it('keep the number of lines of a text', () => {
    const mask = new SecretMask([fromPlain({ private_key: 'line one\nline two' })]);
    expect(mask.text('a line one\nline two b')).toBe('a ••••••••\n•••••••• b');
  });
});
