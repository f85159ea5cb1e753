/** A written date and time, taken apart. `first` and `second` are the month and the day, or the other way round. */
export interface WrittenDate {
  year: number;
  first: number;
  second: number;
  /** Null for 01/02/2024, which does not say. */
  order: DateOrder | null;
  timeOfDayMs: number;
  offsetMs: number;
}

export type DateOrder = 'day-first' | 'month-first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** Abbreviations with one meaning. IST and CST have several. */
const ZONE_HOURS = new Map(
  Object.entries({ z: 0, utc: 0, gmt: 0, cet: 1, cest: 2, est: -5, edt: -4, pst: -8, pdt: -7, jst: 9 }),
);

const CLOCK =
  /(?:t|,? (?:at |@ )?|:)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?([a-z]{1,4})? ?(?:([-+])(\d\d?):?(\d\d)?)?(?: utc| \(.*\))?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)[t_-](\d\d)(\d\d)(\d\d)/;
/** As `date` and C's `ctime` write it. */
const YEAR_AFTER_CLOCK = /^([a-z ]+ \d\d?) (\d\d?:.+) (\d{4})$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
/** A month as 2026-04, or a day as 20260401. */
const SHORT = /^(20\d\d)(?:-([01]\d)|([01]\d)([0-3]\d))$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const MONTH_NAMED =
  /^(?:[a-z]{3,9},? )??(?:(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?),?[-/ ](\d{4}|\d\d)$/;

const fullYear = (year = ''): number => Number(year) + (year.length === 2 ? 2000 : 0);

function calendarPart(text: string): Pick<WrittenDate, 'year' | 'first' | 'second' | 'order'> | null {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return { year: Number(iso[1]), first: Number(iso[2]), second: Number(iso[3]), order: 'month-first' };
  const local = YEAR_LAST.exec(text);
  if (local) {
    const order = local[2] === '.' ? 'day-first' : null;
    return { year: fullYear(local[4]), first: Number(local[1]), second: Number(local[3]), order };
  }
  const named = MONTH_NAMED.exec(text);
  const month = MONTHS.indexOf((named?.[2] ?? named?.[3] ?? '').slice(0, 3)) + 1;
  if (!named || !month) return null;
  return { year: fullYear(named[5]), first: month, second: Number(named[1] ?? named[4]), order: 'month-first' };
}

/** By hand, because `Date.parse` guesses the order of day and month and uses the machine's time zone. */
export function parseWrittenDate(cell: string): WrittenDate | null {
  if (cell.length > 80) return null;
  const text = cell
    .trim()
    .toLowerCase()
    .replace(/^\[|\]$/g, '')
    .replace(/\s+/g, ' ')
    .replace(COMPACT, '$1-$2-$3 $4:$5:$6')
    .replace(SHORT, (_, year, wholeMonth, month = wholeMonth, day = '01') => `${year}-${month}-${day}`)
    .replace(YEAR_AFTER_CLOCK, '$1 $3 $2');
  const clock = CLOCK.exec(text);
  const date = calendarPart(clock ? text.slice(0, clock.index) : text);
  const [, hour = '0', minute = '0', second = '0', half, zone = 'utc', sign, offsetHours, offsetMinutes = '0'] =
    clock ?? [];
  const zoneHours = ZONE_HOURS.get(zone);
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  const seconds = Number(second.replace(',', '.'));
  if (!date || zoneHours === undefined || hours > 24 || Number(minute) > 59 || seconds >= 61) return null;
  const offset = sign ? Number(`${sign}1`) * (Number(offsetHours) * 60 + Number(offsetMinutes)) : zoneHours * 60;
  const timeOfDayMs = ((hours * 60 + Number(minute)) * 60 + seconds) * 1000;
  return {
    year: date.year,
    first: date.first,
    second: date.second,
    order: date.order,
    timeOfDayMs,
    offsetMs: offset * 60_000,
  };
}

/** Null for a day that does not exist. */
export function timeOf(date: WrittenDate, order: DateOrder): number | null {
  const [month, day] = order === 'day-first' ? [date.second, date.first] : [date.first, date.second];
  const midnight = Date.UTC(date.year, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || (day > 28 && midnight >= Date.UTC(date.year, month, 1))) return null;
  return midnight + date.timeOfDayMs - date.offsetMs;
}
