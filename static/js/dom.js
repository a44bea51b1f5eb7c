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
 * What is marked data-own is the script's, and data-stays keeps its attributes (an open menu).
 */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes) return old.replaceWith(fresh);
  if ("own" in old.dataset) return;
  if (!("stays" in old.dataset)) {
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, at) => (olds[at] ? morph(olds[at], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}
