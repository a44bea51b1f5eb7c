// Small helpers for the page.

/**
 * The first match. Callers know their own page, so its type is theirs to say.
 * @param {string} selector @param {ParentNode} [root] @returns {any}
 */
export function $(selector, root = document) {
  return root.querySelector(selector);
}

/** @param {string} selector @param {ParentNode} [root] @returns {any[]} */
export function $$(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

/**
 * Sets text only if it differs, so that a live region says nothing twice.
 * @param {Node} node @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== `${text}`) node.textContent = `${text}`;
}

/**
 * Sets the attributes that differ. False, null and undefined remove one.
 * @param {Element} target @param {Record<string, unknown>} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : `${value}`;
    if ((value ?? false) === false) target.removeAttribute(name);
    else if (target.getAttribute(name) !== text) target.setAttribute(name, text);
  }
}

/** @param {string} selector @param {unknown} wanted */
export function showIf(selector, wanted) {
  setAttributes($(selector), { hidden: !wanted });
}

/**
 * A new element, whose name may begin with "svg:". Text stays text.
 * @param {string} name @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children @returns {Element}
 */
export function element(name, attributes, ...children) {
  const made = name.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", name.slice(4))
    : document.createElement(name);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/**
 * Makes the children of `parent` like these. Those that it has are changed in place where they
 * can be, so that the focus stays, and a tap that is under way still lands.
 * @param {Node} parent @param {Node[]} children
 */
export function setChildren(parent, children) {
  const old = [...parent.childNodes];
  for (const [at, child] of children.entries()) {
    if (!old[at]) parent.appendChild(child);
    else if (!old[at].isEqualNode(child)) makeLike(old[at], child);
  }
  for (const extra of old.slice(children.length)) extra.remove();
}

/** @param {ChildNode} old @param {Node} model */
function makeLike(old, model) {
  if (!(old instanceof Element && model instanceof Element && old.tagName === model.tagName)) {
    old.replaceWith(model);
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...model.getAttributeNames()])) {
    setAttributes(old, { [name]: model.getAttribute(name) });
  }
  setChildren(old, [...model.childNodes]);
}

/**
 * Calls the handler of the first selector that a click is within.
 * @param {Record<string, (tapped: any) => unknown>} handlers
 */
export function onTaps(handlers) {
  document.addEventListener("click", (event) => {
    for (const [selector, handler] of Object.entries(handlers)) {
      const tapped = /** @type {Element} */ (event.target).closest(selector);
      if (!tapped) continue;
      if (tapped.matches("a")) event.preventDefault();
      handler(tapped);
      return;
    }
  });
}

/** @param {HTMLFormElement} form @param {object} values By the names of its fields. */
export function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (!field) continue;
    if (field.type === "checkbox") field.checked = value;
    else if (typeof value === "boolean") field.value = value ? "on" : "off";
    else field.value = value ?? "";
  }
}

/**
 * Marks the field of this name and no other, and unfolds what it is in.
 * @param {HTMLFormElement} form @param {string} [name]
 */
export function markAtFault(form, name) {
  for (const field of $$("[name]:not([type=radio])", form)) {
    setAttributes(field, { "aria-invalid": field.name === name && "true" });
  }
  for (const folded of $$("details", form)) folded.open ||= Boolean($("[aria-invalid]", folded));
}

/**
 * The number that is spelled with digits alone, or else NaN.
 * @param {string} typed
 */
export function wholeNumber(typed) {
  return /^\d{1,9}$/.test(typed.trim()) ? Number(typed) : Number.NaN;
}
