// What state an element is in, and how a failure names it.

/**
 * Why an action cannot go ahead. Text from the page is whole: Go masks it before it cuts it.
 * @typedef {object} Obstacle
 * @property {string} kind
 * @property {ElementTag} [element]
 * @property {ElementTag} [cover]
 * @property {string} [detail]
 * @property {string[]} [options]
 */

/** @typedef {{name: string, attributes: [string, string][]}} ElementTag */

/**
 * Whether an element has a box that is not empty, and is not `visibility: hidden`.
 * @param {Element} element
 * @returns {boolean}
 */
function isVisible(element) {
  const style = getComputedStyle(element);
  if (style.display === "contents") {
    return [...builtIn(element, "childNodes")].some((child) =>
      child instanceof Element ? isVisible(child) : child instanceof Text && hasArea(rangeOver(child).getBoundingClientRect()),
    );
  }
  return style.visibility === "visible" && element.checkVisibility() && hasArea(element.getBoundingClientRect());
}

/**
 * Element.matches, which a form's control of that name would hide.
 * @param {Element} element
 * @param {string} css
 * @returns {boolean}
 */
function fitsCss(element, css) {
  return Element.prototype.matches.call(element, css);
}

/**
 * @param {Element} element
 * @param {string} css
 * @returns {Element | null}
 */
function closestTo(element, css) {
  return Element.prototype.closest.call(element, css);
}

/** @param {DOMRect} box */
function hasArea(box) {
  return box.width > 0 && box.height > 0;
}

/** @param {Node} node */
function rangeOver(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return range;
}

/**
 * The element and those around it as they are drawn: through slots and shadow hosts.
 * @param {Element} element
 */
function drawnAncestry(element) {
  const ancestry = [];
  for (let at = /** @type {Element | null | undefined} */ (element); at; at = builtIn(at, "assignedSlot") ?? parentOrHost(at)) {
    ancestry.push(at);
  }
  return ancestry;
}

/**
 * The control that an element stands for: itself, or that of the label around it.
 * @param {Element} element
 * @returns {Element}
 */
function controlOf(element) {
  if (fitsCss(element, "a, button, input, select, textarea") || isRichText(element)) return element;
  const label = closestTo(element, "label");
  return (label instanceof HTMLLabelElement && label.control) || element;
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isRichText(element) {
  return element instanceof HTMLElement && element.isContentEditable;
}

/** @param {Element} element */
function isDisabled(element) {
  const control = controlOf(closestTo(element, "button, [role=button], [role=checkbox], [role=radio]") ?? element);
  if (fitsCss(control, ":disabled:not(fieldset)")) return true;
  if (!fitsCss(control, "a[href], button, input, select, textarea, option, [role]")) return false;
  const marked = drawnAncestry(control).find((at) => fitsCss(at, "[aria-disabled=true i], [aria-disabled=false i]"));
  return marked?.matches("[aria-disabled=true i]") ?? false;
}

/**
 * @param {Element} element
 * @returns {ElementTag}
 */
function tagOf(element) {
  const names = ["id", "type", "name", "role", "class"].filter((name) => attributeText(element, name));
  return { name: builtIn(element, "localName"), attributes: names.slice(0, 2).map((name) => [name, attributeText(element, name)]) };
}

/**
 * @param {string} kind
 * @param {Element} element
 * @param {Partial<Obstacle>} [more]
 * @returns {Obstacle}
 */
function obstacleAt(kind, element, more) {
  return { kind, element: tagOf(element), ...more };
}
