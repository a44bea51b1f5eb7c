// Draws what stands above the pad: the computer's absence, what has just happened, what needs doing.
/** @import { State } from "./state.js" */

import { $, element, setAttributes, setChildren, setText } from "../common/dom.js";
import { _, capitalised } from "../common/language.js";
import { isFleeting } from "../common/storage.js";
import { sentenceNames } from "../hearts/names.js";
import { nameOf } from "../hearts/undoing.js";
import { packInWords, verdict } from "../hearts/words.js";
import { waiting } from "../phone/games.js";
import { computer, gameInQuestion, troubles } from "../phone/outbox.js";
import { hasWaitedLong } from "../phone/views.js";
import { handNumber, placeOf } from "./state.js";

/** @param {State} state @param {string} screen */
export function renderNotices(state, screen) {
  const isEntering = screen === "pad" && !state.entering.line;
  const placing =
    screen === "placing" && notice(_("Tap the row that the forgotten hand came before."));
  const notices = [
    troubleNotice(state),
    placing || eventNotice(state),
    gameNotice(state, screen),
    isEntering && packNotice(state),
  ].filter((each) => each instanceof Element);
  setChildren($(".table .notices"), notices);
  renderConnection();
  setAttributes($(".news"), { tabindex: notices.length > 0 && 0 }); // it may have to be scrolled
}

/** A change that is sent at once is never shown as waiting, so nothing flickers. */
function renderConnection() {
  const count = waiting().length;
  const button = $("#connection");
  setAttributes(button, {
    hidden: !computer.away && count === 0,
    class: computer.away ? "notice" : "unseen",
    tabindex: !computer.away && -1,
    "data-waiting": count || null,
  });
  setText($("b", button), computer.away ? _("No link to the computer.") : "");
  setText(
    $("span", button),
    count > 0
      ? _("Saved on this phone. Keep this page open.")
      : _("Play on, and keep this page open."),
  );
}

/** @param {State} state */
function eventNotice({ game, notice: event, versions, entering }) {
  const undone = game.binned || entering.line ? null : versions.redo.at(-1);
  const text =
    event?.text ?? (undone && `${capitalised(_("%(what)s undone", { what: nameOf(undone) }))}.`);
  if (!text) return null;
  const made = notice(text, undone ? button(_("Redo"), { "data-redo": true }) : null);
  made.className = event?.tone === "fault" ? "fault" : `notice ${event?.tone ?? ""}`;
  return made;
}

/**
 * The one thing that most keeps this phone's scores from the computer.
 * @param {State} state
 */
function troubleNotice({ id }) {
  const asked = gameInQuestion(id);
  const [faulty, trouble] = [...troubles].find(([, each]) => each.fault) ?? [];
  const copy = waiting().length > 0 ? button(_("Save a copy"), { "data-copy": true }) : null;
  if (asked) {
    return notice(
      asked === id
        ? _("This sheet differs from the computer’s.")
        : _("An earlier game differs from the computer’s."),
      button(_("Compare"), { "data-compare": id }),
    );
  }
  if (computer.shutOut) {
    const join = element("a", { href: `/join?game=${id}` }, _("Join"));
    return notice(_("This phone needs the key. Its hands are safe."), join);
  }
  if (trouble?.refused) {
    const leave = button(_("Leave it out"), { "data-leave-out": faulty });
    return notice(`${_("The computer can’t take one change.")} ${trouble.fault}`, leave);
  }
  if (trouble?.status === 404 && faulty === id && !copy) {
    return notice(
      _("The computer no longer has this game."),
      button(_("Send it again"), { id: "resend" }),
    );
  }
  if (trouble?.fault) return notice(trouble.fault, copy);
  if (isFleeting("sheet:") || isFleeting("operation:")) {
    return notice(_("This phone’s storage is full or off. Keep this page open."), copy);
  }
  if (!hasWaitedLong()) return null;
  return notice(
    _("Scores have waited over a day. If the computer has a new address, bring them to it."),
    copy,
  );
}

/** @param {State} state @param {string} screen */
function gameNotice(state, screen) {
  const { game, sheet, entering, overtaken, latest } = state;
  if (entering.line) {
    if (overtaken)
      return notice(_("Another phone has just changed this hand. Save to compare, or cancel."));
    const isWritten = placeOf(state).recorded?.kind === "written";
    return isWritten ? notice(_("This hand was kept as written. Enter what was taken.")) : null;
  }
  if (game.binned)
    return notice(_("This game is in the bin."), button(_("Restore"), { id: "restore" }));
  if (screen !== "pad") return null;
  if (sheet.over)
    return notice(
      _("The game is over: %(verdict)s.", { verdict: verdict(sentenceNames(game), sheet.winners) }),
    );
  if (overtaken && handNumber(state) < sheet.upcoming.number) {
    return notice(
      _("Another phone saved hand %(number)s. Save yours to compare, or Clear it.", {
        number: handNumber(state),
      }),
    );
  }
  if (!latest.base.rematch) return null;
  const join = element("a", { href: `/games/${latest.base.rematch.id}` }, _("Join it"));
  return notice(_("The table has started another game."), join);
}

/** @param {State} state */
function packNotice({ game, sheet }) {
  const lastHand = sheet.rows.filter((row) => row.turn).at(-1);
  const words = packInWords(game.rules, sheet.seated.length, lastHand?.seated.length);
  return words && !sheet.over ? notice(words) : null;
}

/** @param {string} text @param {Element | null} [action] */
function notice(text, action = null) {
  return element("p", { class: "notice" }, element("span", {}, text), ...(action ? [action] : []));
}

/** @param {string} words @param {Record<string, unknown>} attributes */
function button(words, attributes) {
  return element("button", { type: "button", ...attributes }, words);
}
