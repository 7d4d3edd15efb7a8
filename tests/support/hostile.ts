import fc from 'fast-check';

/** The same cases each time. A longer search is `UNMAP_TEST_SEED=7 UNMAP_TEST_EFFORT=20`. */
export function seeded(numRuns) {
  const { UNMAP_TEST_SEED = 2027, UNMAP_TEST_EFFORT = 1 } = process.env;
  return { seed: Number(UNMAP_TEST_SEED), numRuns: numRuns * Number(UNMAP_TEST_EFFORT) };
}

/** What would escape from HTML, an attribute, a script, SQL or a spreadsheet's cell. */
export const MARKUP = `=1+1"'</script><img src=x onerror=alert(1)>{2*3}');--`;

const FRAGMENTS = [
  ...['\0', '\ud800', '\udfff', '\ufeff', '\u202e', '\u0301', '\r\nx-injected: 1', '\\', '"', "'", '%', '%00', '%ff'],
  ...['__proto__', 'constructor', 'toString', '$1', '{a,b}', '[', ']', ',', '..', '/', ' ', '-', '#', '&', MARKUP],
  ...['0', '-0', '1e308', '1e999', '5e-324', 'NaN', '2147483648', '99999999999999999999', '½', '٣', 'İ', 'ß', 'ﷺ'],
  ...['123', 'Main St', 'Sampleton', 'Apt', 'P0Z 1A1', 'ON', 'parks', 'pharmacy', 'truck', '-85,54', 'ᐃᖃᓗᐃᑦ', '🍁'],
];

export const hostileText = fc.oneof(
  fc.constantFrom(...FRAGMENTS),
  fc
    .tuple(fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 6 }), fc.constantFrom('', ' ', ','))
    .map(([parts, between]) => parts.join(between)),
  fc.tuple(fc.constantFrom(...FRAGMENTS), fc.nat(120)).map(([part, times]) => part.repeat(times).slice(0, 500)),
  fc.string({ unit: 'binary' }),
);

const hostileNumber = fc.oneof(
  fc.constantFrom(0, -0, -1, 0.1, 1e-7, 5e-324, 2 ** 31, 2 ** 53, 1e21, 1e308, Infinity, -Infinity, 90, -90, 180, -180),
  fc.integer({ min: -2, max: 130 }),
  fc.double({ min: -85.02, max: -84.96, noNaN: true }),
  fc.double({ min: 53.99, max: 54.01, noNaN: true }),
  fc.double({ noNaN: true }),
);

const key = fc.constantFrom(
  '__proto__',
  'constructor',
  'toString',
  'length',
  'lng',
  'lat',
  'coordinates',
  'type',
  '\0',
);

const hostileValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    { weight: 6, arbitrary: fc.oneof(hostileText, hostileNumber) },
    fc.constantFrom(null, undefined, true, false, [], {}, JSON.parse(`${'['.repeat(50)}${']'.repeat(50)}`)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
})).value;

/** JSON has no infinity, but a number that is too large is read as one. */
export function toJson(value) {
  const marked = JSON.stringify(value, (_, each) => (each === Infinity || each === -Infinity ? `<${each}>` : each));
  return (marked ?? '').replace(/"<(-?)Infinity>"/g, '$11e999');
}

function pathsIn(value) {
  const inner = value && typeof value === 'object' ? Object.entries(value) : [];
  return [[], ...inner.flatMap(([name, each]) => pathsIn(each).map((path) => [name, ...path]))];
}

function replaced(value, [name, ...rest], by) {
  if (name === undefined) return by;
  if (!value || typeof value !== 'object') return value;
  const inner = replaced(value[name], rest, by);
  return Array.isArray(value) ? Object.assign([...value], { [name]: inner }) : { ...value, [name]: inner };
}

/** A good value with a part or two made hostile. It gets much further than one that is hostile all through. */
export function spoiled(good, absent = []) {
  const paths = [...pathsIn(good), ...absent.map((name) => [name])];
  return fc
    .array(fc.tuple(fc.constantFrom(...paths), hostileValue), { minLength: 1, maxLength: 2 })
    .map((changes) => changes.reduce((value, [path, by]) => replaced(value, path, by), good));
}

/** Good bytes with a few of them changed, and perhaps cut short. */
export function damaged(bytes) {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.nat(255));
  const change = fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), byte, fc.constantFrom(1, 1, 2, 4, 9));
  const end = fc.oneof({ weight: 5, arbitrary: fc.constant(bytes.length) }, fc.nat(bytes.length));
  return fc.tuple(fc.array(change, { minLength: 1, maxLength: 3 }), end).map(([changes, length]) => {
    const copy = Buffer.from(bytes);
    for (const [at, value, count] of changes) copy.fill(value, at, Math.min(at + count, copy.length));
    return copy.subarray(0, length);
  });
}
