// The new-game form with no computer: filling it from what the phone last saw, and reading it.
/** @import { Rules } from "../hearts/rules.js" */

import { dayOf } from "../common/dates.js";
import { $, $$, fillIn, markAtFault, setText, showIf, wholeNumber } from "../common/dom.js";
import { _, N_ } from "../common/language.js";
import { newId } from "../common/storage.js";
import { newLine, Refusal, readEntry, STARTING_TOTAL } from "../hearts/game.js";
import { MAX_ADJUSTMENT } from "../hearts/line-edits.js";
import { cleanName, cleanText, MAX_NAME, nameKey } from "../hearts/names.js";
import { checkTableSize } from "../hearts/operations.js";
import { begin, household, playedGames } from "../phone/games.js";
import { applyGroup, offerGroups } from "./groups.js";
import { offer } from "./seating.js";

const form = $("#new-game");

export function fillForm() {
  const { players, rules, groups, colours } = household();
  form.reset();
  showRefusal(null);
  fillIn(form, { ...rules, group: lastGroup() });
  offer(
    players.map((player) => player.name),
    colours,
  );
  offerGroups(groups);
  applyGroup();
}

/** That of this phone's latest game, unless the computer has since told of another table. */
function lastGroup() {
  const { players, groups } = household();
  const game = playedGames()[0]?.game;
  const first = players.slice(0, game?.names.length);
  if (game && first.every(({ name }) => game.names.includes(name))) return game.group;
  return groups.find((/** @type {any} */ group) => group.played_last)?.name;
}

/** Begins the game and gives its id, or says what is wrong with the form. */
export function startGame() {
  try {
    const rules = readRules();
    const players = readPlayers(rules);
    const known = household().players;
    const lines = players.flatMap(({ total }, seat) => {
      const entry = readEntry({ seat, points: total, reason: STARTING_TOTAL });
      return total ? newLine(newId(), entry, Date.now()) : [];
    });
    const names = players.map(({ name }) => name);
    const people = names.map((name) => known.find((each) => nameKey(each.name) === nameKey(name)));
    return begin({
      names: names.map((name, seat) => people[seat]?.name ?? name),
      playerIds: people.map((person) => person?.id ?? ""),
      rules,
      dealer: Number(form.dealer.value),
      lines,
      day: dayOf(),
      group: readGroup(),
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
    return null;
  }
}

/** @param {Refusal | null} refusal */
function showRefusal(refusal) {
  markAtFault(form, refusal?.field);
  setText($("#fault"), refusal?.message ?? "");
  showIf("#fault", refusal);
  if (refusal) $("#fault").focus();
}

function readGroup() {
  const name = cleanText(form.group.value);
  if ([...name].length > MAX_NAME) {
    throw new Refusal(
      _("A group’s name has at most %(most)s characters.", { most: MAX_NAME }),
      "group",
    );
  }
  return name || null;
}

/** Each field carries its rule's declaration. @returns {Rules} */
function readRules() {
  return Object.fromEntries($$("[data-rule]", form).map((field) => [field.name, readRule(field)]));
}

/** @param {HTMLInputElement} field */
function readRule(field) {
  const rule = JSON.parse(field.dataset.rule ?? "");
  if (field.type === "checkbox") return field.checked;
  if (typeof rule.default === "boolean") return field.value === "on";
  if (typeof rule.default === "string") return field.value;
  if (!field.value.trim() && (rule.needs || rule.default === 0)) return rule.default;
  const value = wholeNumber(field.value);
  const isInSpan = !rule.span || (value >= rule.span[0] && value <= rule.span[1]);
  if (isInSpan || (rule.zero && value === 0)) return value;
  if (rule.needs && !form[rule.needs].checked) return rule.default;
  throw new Refusal(rule.fault, field.name);
}

/** @param {Rules} rules */
function readPlayers(rules) {
  /** @type {{ name: string, total: number }[]} */
  const players = [];
  for (const [box, field] of $$("[name^=player-]", form).entries()) {
    if (!cleanText(field.value)) continue;
    const name = cleanName(field.value, field.name);
    if (players.some((other) => nameKey(other.name) === nameKey(name))) {
      const said = N_(
        "%(name)s is seated twice. If they are two people, add an initial to tell them apart.",
      );
      throw new Refusal(_(said, { name }), field.name);
    }
    const size = form.carry.checked ? wholeNumber(form[`start-${box}`].value || "0") : 0;
    const total = form[`below-${box}`].checked ? -size : size;
    if (!(size <= MAX_ADJUSTMENT && total < rules.target)) {
      throw new Refusal(
        _("%(name)s must start on a whole number below the target.", { name }),
        `start-${box}`,
      );
    }
    players.push({ name, total });
  }
  checkTableSize(players.length);
  return players;
}
