// Finds elements by their text. An element's text is that of the nodes in it, shown or not, then
// that of its shadow tree. Scripts, styles and the head have none, and a button <input> has its value.

/**
 * @param {SearchRoot} root
 * @param {string} text
 * @returns {Element[]} The smallest elements whose text contains text.
 */
function queryText(root, text) {
  const search = startSearch(root);
  return elementsContaining(search, text).filter(smallestWith(search, containsText(text)));
}

/**
 * @param {string} text
 * @returns {string} text trimmed, with single spaces, and without zero-width spaces or soft hyphens.
 */
function normalizeText(text) {
  return text.replace(/[\u200b\u00ad]/g, "").trim().replace(/\s{2,}|[^\S ]/g, " ");
}

/**
 * @param {string} part
 * @returns {(text: string) => boolean} A test that ignores case and runs of white space.
 */
function containsText(part) {
  // Lower case has two sigmas, chosen by what follows, which a part of a word does not show.
  const fold = (/** @type {string} */ text) => normalizeText(text).toLowerCase().replaceAll("ς", "σ");
  const wanted = fold(part);
  return (text) => fold(text).includes(wanted);
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function holdsNoText(element) {
  const name = element.localName;
  return name === "script" || name === "style" || name === "noscript" || builtIn(document, "head")?.contains(element) === true;
}

/**
 * @param {Node} node
 * @returns {node is HTMLInputElement}
 */
function showsItsValue(node) {
  return node instanceof HTMLInputElement && (node.type === "submit" || node.type === "button" || node.type === "reset");
}

/**
 * @param {Search} search
 * @returns {Set<Node>}
 */
function irregularNodes(search) {
  if (search.irregular) return search.irregular;
  const causes = selectNatively(search.trees, "head,script,style,noscript,input[type=submit],input[type=button],input[type=reset]");
  /** @type {Set<Node>} */
  const irregular = new Set();
  for (const tree of search.trees) {
    irregular.add(tree);
    if (tree instanceof ShadowRoot) causes.push(tree.host);
  }
  for (const cause of causes) {
    for (let at = /** @type {Element|null} */ (cause); at && !irregular.has(at); at = parentOrHost(at)) irregular.add(at);
  }
  return (search.irregular = irregular);
}

/**
 * @param {Search} search
 * @param {Element|ShadowRoot} node
 * @returns {string}
 */
function textOf(search, node) {
  if (!irregularNodes(search).has(node)) return builtIn(node, "textContent") ?? "";
  let text = search.texts.get(node);
  if (text === undefined) search.texts.set(node, (text = assembleText(search, node)));
  return text;
}

/**
 * @param {Search} search
 * @param {Element|ShadowRoot} node
 * @returns {string}
 */
function assembleText(search, node) {
  if (node instanceof Element && holdsNoText(node)) return "";
  if (showsItsValue(node)) return node.value;
  let text = "";
  for (let child = builtIn(node, "firstChild"); child; child = builtIn(child, "nextSibling")) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += textOf(search, child);
  }
  const shadow = node instanceof Element && builtIn(node, "shadowRoot");
  return shadow ? text + textOf(search, shadow) : text;
}

/**
 * @param {Search} search
 * @param {string} text
 * @returns {Element[]} Every element whose text contains text, in the order of elementsUnder.
 */
function elementsContaining(search, text) {
  const contains = containsText(text);
  const found = [];
  for (const tree of search.trees) {
    const pending = childElementsOf(tree).reverse();
    for (let element = pending.pop(); element; element = pending.pop()) {
      if (!contains(textOf(search, element)) || holdsNoText(element)) continue;
      found.push(element);
      for (const child of childElementsOf(element).reverse()) pending.push(child);
    }
  }
  return found;
}

/**
 * @param {Search} search
 * @param {(text: string) => boolean} accepts
 * @returns {(element: Element) => boolean} Whether an element's text is accepted, and no child's is.
 */
function smallestWith(search, accepts) {
  const accepted = (/** @type {Element|ShadowRoot|null} */ node) => node !== null && accepts(textOf(search, node));
  return (element) =>
    accepted(element) &&
    !holdsNoText(element) &&
    !childElementsOf(element).some(accepted) &&
    !accepted(builtIn(element, "shadowRoot"));
}

/**
 * @param {string} text
 * @returns {(element: Element) => boolean} Whether one of an element's own runs of text is exactly text.
 */
function hasOwnText(text) {
  const wanted = normalizeText(text);
  return (element) => {
    const runs = ownTextRuns(element);
    const equal = runs.length === 0 ? wanted === "" : runs.some((run) => normalizeText(run) === wanted);
    return equal && !holdsNoText(element);
  };
}

/**
 * @param {Element} element
 * @returns {string[]} The text directly in element, split at its child elements but not at comments.
 */
function ownTextRuns(element) {
  if (showsItsValue(element)) return [element.value];
  const runs = [""];
  for (let child = builtIn(element, "firstChild"); child; child = builtIn(child, "nextSibling")) {
    if (child instanceof Text) runs[runs.length - 1] += child.data;
    else if (child instanceof Element) runs.push("");
  }
  return runs.filter((run) => run !== "");
}
