// New game: the house rules in one line. Its twin is `in_brief`, in wording/house_rules.py.
import { $, $$, setText } from "../common/dom.js";

const form = $("#new-game");

export function renderRules() {
  const said = $$("[data-rule]", form).map(inBrief);
  setText($("#rules summary span"), said.filter(Boolean).join(" · "));
}

/** Nothing, unless the rule is a common one or out of the ordinary. @param {any} field */
function inBrief(field) {
  const { briefs, common, needs, zero, default: usual } = JSON.parse(field.dataset.rule);
  const value = field.value.trim() || `${usual}`;
  if (!(needs ? form[needs].checked : common || value !== `${usual}`)) return "";

  if (zero && value === "0") return zero;
  const brief = briefs[value] ?? briefs[""];
  return brief?.replace("{}", () => field.selectedOptions?.[0].text ?? value);
}
