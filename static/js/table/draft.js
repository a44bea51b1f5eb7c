// The hand being entered. This counts to 26, and knows no scoring rule.
const WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const EMPTY = { took: null, queen: null, turn: 0, noTrick: false };

/** Each seat carries the one its player began in, so a draft survives the seats being reordered. */
export const blank = (seating) => ({
  seats: [...seating].map((first) => ({ first, ...EMPTY })),
  mark: 0,
});

export const isBlank = (draft) => draft.seats.every((seat) => seat.took === null && !seat.jack);

export function reseat(draft, seating) {
  const marked = draft.seats[draft.mark];
  draft.seats.sort((one, other) => seating.indexOf(one.first) - seating.indexOf(other.first));
  draft.mark = draft.seats.indexOf(marked);
}

const filled = (draft) => draft.seats.filter((seat) => seat.took !== null);
const sum = (seats) => seats.reduce((total, seat) => total + seat.took, 0);

export function fill(draft, took, queen) {
  const turn = 1 + Math.max(...draft.seats.map((seat) => seat.turn));
  Object.assign(draft.seats[draft.mark], { took, queen, turn, noTrick: false });
}

/** Moves the mark to the next empty seat, wrapping round. With none empty it stays. */
export function moveOn(draft) {
  const { seats, mark } = draft;
  const step = seats.findIndex((_, by) => seats[(mark + by) % seats.length].took === null);
  if (step > 0) draft.mark = (mark + step) % seats.length;
}

/** Marks a seat. During a moon, that makes it the shooter. */
export function pick(draft, seat) {
  const { shooter } = read(draft);
  draft.mark = seat;
  if (shooter < 0 || shooter === seat) return;
  for (const each of draft.seats) Object.assign(each, EMPTY);
  fill(draft, 26, true);
}

export function back(draft) {
  const last = filled(draft).sort((one, other) => other.turn - one.turn)[0];
  if (!last) return;
  Object.assign(last, EMPTY);
  draft.mark = draft.seats.indexOf(last);
  draft.sun = false;
}

/** What the draft amounts to. Seats that are not named are -1. */
export function read(draft) {
  const { seats } = draft;
  const given = filled(draft);
  const left = 26 - sum(given);
  const empty = seats.length - given.length;
  const hasQueen = given.some((seat) => seat.took >= 13);
  const proposes = empty === 1 && left > 0 && (hasQueen || left >= 13);
  const points = seats.map((seat) => seat.took ?? (proposes || !left ? left : null));
  let fault = "";
  if (left < 0 || (left && !empty)) {
    const by = Math.abs(left);
    fault = `${26 - left}: ${WORDS[by] ?? by} ${left < 0 ? "too many" : "short"}`;
  } else if (!hasQueen && left < 13) {
    fault = "Nobody has the queen’s 13";
  }
  const whole = !fault && !points.includes(null);
  const shooter = whole ? points.indexOf(26) : -1;
  const sun = shooter >= 0 && Boolean(draft.sun);
  const jack = sun ? shooter : seats.findIndex((seat) => seat.jack);
  const proposed = proposes ? seats.findIndex((seat) => seat.took === null) : -1;
  const queen = queenTaker(seats, points);
  return { points, left, fault, whole, proposed, shooter, sun, jack, queen };
}

/** At 13-13 the keys that were tapped say who has the queen, unless they contradict each other. */
function queenTaker(seats, points) {
  const could = [...points.keys()].filter((seat) => points[seat] >= 13);
  if (could.length !== 2) return could.length === 1 ? could[0] : -1;
  const said = could.map((seat) => ({ true: 1, false: -1 })[seats[seat].queen] ?? 0);
  return said[0] === said[1] ? -1 : could[said[0] > said[1] ? 0 : 1];
}

/** Whether the marked seat can have taken `points`, given the other seats. */
export function canBe(draft, points) {
  const others = filled(draft).filter((seat) => seat !== draft.seats[draft.mark]);
  const left = 26 - sum(others) - points;
  const last = others.length === draft.seats.length - 1;
  const queenFits = Math.max(points, left, ...others.map((seat) => seat.took)) >= 13;
  return queenFits && (last ? left === 0 : left >= 0);
}

/** The form fields of a whole hand. */
export function fields(draft, way) {
  const { points, queen, jack, sun } = read(draft);
  return [
    ["seating", draft.seats.map((seat) => seat.first).join("")],
    ...points.map((took, seat) => [`points-${seat}`, took]),
    ...draft.seats.map(
      (seat, at) => seat.noTrick && !points[at] && at !== jack && ["no_tricks", at],
    ),
    queen >= 0 && ["queen", queen],
    jack >= 0 && ["jack", jack],
    sun && ["sun", "on"],
    way && ["moon", way],
  ].filter(Boolean);
}

/** The draft that the server has filled a form with, for a correction. */
export function fromForm(form, seating) {
  const sent = new FormData(form);
  const draft = { ...blank(seating), sun: sent.has("sun") };
  const moon = draft.seats.some((_, at) => sent.get(`points-${at}`) === "26");
  draft.seats.forEach((seat, at) => {
    const took = parseInt(sent.get(`points-${at}`));
    if (took > 0 || (took === 0 && !moon)) Object.assign(seat, { took, turn: at + 1 });
    seat.queen = sent.get("queen") === `${at}` || null;
    seat.jack = sent.get("jack") === `${at}`;
    seat.noTrick = sent.getAll("no_tricks").includes(`${at}`);
  });
  return draft;
}
