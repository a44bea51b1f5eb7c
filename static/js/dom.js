export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Sets text only if it differs, so that a live region says nothing twice. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Dates a new game by this phone's day, as the form is sent. */
export function stampDay(form) {
  const day = $("[type=hidden][name=day]", form);
  const now = new Date();
  if (day) day.value = new Date(now - now.getTimezoneOffset() * 60000).toJSON().slice(0, 10);
}

/**
 * Patches `old` to match `fresh`, so that focus, scroll and a finger on a key are undisturbed.
 * Nodes are paired by position, and replaced where their ids differ. What is marked data-own (with
 * an id) is left as it is, and data-stays keeps its attributes (an open menu).
 */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (!old.hasAttribute) return old.replaceWith(fresh);
  if (old.hasAttribute("data-own")) return;
  if (!old.hasAttribute("data-stays")) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (value === null) old.removeAttribute(name);
      else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
    }
  }
  let [one, other] = [old.firstChild, fresh.firstChild];
  while (one || other) {
    const next = [one?.nextSibling, other?.nextSibling];
    if (one && other) morph(one, other);
    else if (one) one.remove();
    else old.append(other);
    [one, other] = next;
  }
}
