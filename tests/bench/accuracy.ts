import { append } from '@/lib/collections';
import { distance } from '@/lib/geo/point';
import { crossingForm, FORMS } from './forms';
import { printTable } from './harness';
import { draw } from './records';

const CLOSE_ENOUGH = 50;
const CONFIDENT = 0.9;

/** Scores the top result: within 50 m of the record, or of another with the same address, and with its civic number. */
export async function accuracy(app, records, { random, count, showMisses }) {
  const twins = new Map();
  const keyOf = (record) =>
    (record.streets ? record.streets.join('&') : `${record.number} ${record.street}`).toLowerCase();
  for (const record of [...records.all, ...records.crossings]) append(twins, keyOf(record), record);
  const isRight = (record, top) =>
    (record.streets ? top.layer === 'intersection' : top.address.housenumber === record.number) &&
    // The same number and street a few streets away is a second record of it; in another town it is not.
    twins
      .get(keyOf(record))
      ?.some(
        ({ point }) => distance(point, record.point) < 2_000 && distance(point, [top.lng, top.lat]) <= CLOSE_ENOUGH,
      );

  const rows = [];
  const total = { confident: 0, wrong: 0 };
  async function score(title, pool, form, judge = isRight) {
    const sample = draw(pool, count, random);
    const tally = { right: 0, confident: 0, wrong: 0 };
    for (const record of sample) {
      const query = form(record, random);
      const [top] = await app.search(query, { limit: 1 });
      const right = top ? judge(record, top) : judge !== isRight;
      if (right) tally.right++;
      else if (showMisses)
        console.log(
          `${title}: ${query} -> ${top?.name} [${top?.layer}] ${top?.confidence} ${top?.match_reasons} ${top && Math.round(distance(record.point, [top.lng, top.lat]))} m`,
        );
      if (!(top?.confidence >= CONFIDENT)) continue;
      for (const counts of [tally, total])
        Object.assign(counts, { confident: counts.confident + 1, wrong: counts.wrong + (right ? 0 : 1) });
    }
    if (sample.length > 0)
      rows.push([
        title,
        sample.length,
        `${((100 * tally.right) / sample.length).toFixed(1)}%`,
        tally.confident,
        tally.wrong,
      ]);
  }

  for (const [title, form] of Object.entries(FORMS)) {
    await score(
      title,
      title === 'with postal code' ? records.named.filter(({ postcode }) => postcode) : records.named,
      form,
    );
  }
  await score('intersection', records.crossings, crossingForm);
  await score('record names no city', records.unnamed, FORMS.clean);

  const isHonest = (_, top) => top.confidence < CONFIDENT;
  const another = () => records.named[Math.floor(random() * records.named.length)];
  const absent = (change) =>
    // A sample cannot tell that an address does not exist.
    draw(records.isSample ? [] : records.named, count * 2, random)
      .map(change)
      .filter(
        (record) => record && !twins.get(keyOf(record))?.some(({ point }) => distance(point, record.point) < 50_000),
      );
  await score(
    'no such number',
    absent((record) => ({
      ...record,
      number: String(Number.parseInt(record.number, 10) + 2 * Math.ceil(random() * 300)),
    })),
    FORMS.clean,
    isHonest,
  );
  await score(
    'street of another town',
    absent((record) => {
      const { city, point } = another();
      return { ...record, city, point };
    }),
    FORMS.clean,
    isHonest,
  );

  printTable(['Form', 'Queries', 'Right', 'Confidence ≥ 0.9', 'Of those, wrong'], rows);
  console.log(
    `Confident and wrong: ${total.wrong} of ${total.confident} (${((100 * total.wrong) / total.confident).toFixed(2)}%).`,
  );
}
