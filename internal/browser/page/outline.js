// Lists what is visible under an element, for the model. Text leaves here whole and with its white
// space as it is: internal/selector masks secrets first, and only then shortens anything.

/**
 * @typedef {object} OutlineNode
 * @property {number} depth
 * @property {string} kind A role such as "button", or "text".
 * @property {string} [text] The text, or an element's label.
 * @property {[string, string][]} [details] Names and values; a state such as "checked" has an empty value.
 *
 * @typedef {object} OutlineWalk
 * @property {OutlineNode[]} nodes
 * @property {OutlineNode|null} line The text that inline content still adds to.
 */

/**
 * @param {Element|Document} root
 * @returns {OutlineNode[]}
 */
function outlineOf(root) {
  /** @type {OutlineWalk} */
  const walk = { nodes: [], line: null };
  const element = root instanceof Document ? builtIn(root, "documentElement") : root;
  const title = builtIn(document, "title");
  const isPage = element === builtIn(document, "documentElement") || element === builtIn(document, "body");
  if (isPage && title) walk.nodes.push({ depth: 0, kind: "title", text: title });
  if (element) outlineElement(walk, element, 0);
  return walk.nodes;
}

/**
 * @param {OutlineWalk} walk
 * @param {Element} element
 * @param {number} depth
 */
function outlineElement(walk, element, depth) {
  // Far more than any outline has room for.
  const maxNodes = 20000;
  if (walk.nodes.length >= maxNodes || holdsNoText(element)) return;
  const style = getComputedStyle(element);
  if (style.display !== "contents" && !Element.prototype.checkVisibility.call(element)) return;
  const shown = style.visibility === "visible";
  const kind = shown ? outlineKind(element) : "";
  const breaksLine = kind !== "" || element.localName === "br" || !/^(inline|contents)/.test(style.display);
  if (breaksLine) walk.line = null;
  if (kind) walk.nodes.push({ depth: depth++, kind, text: givenLabel(element), details: outlineDetails(element) });

  const showsText = shown && style.contentVisibility !== "hidden" && !isDisguised(style);
  if (element instanceof HTMLSelectElement) {
    for (const option of element.options) {
      if (!option.hidden) walk.nodes.push({ depth, kind: "option", text: option.getAttribute("label") || option.textContent, details: outlineDetails(option) });
    }
  } else {
    for (const child of renderedChildren(element)) {
      if (child instanceof Element) outlineElement(walk, child, depth);
      else if (child instanceof Text && showsText) outlineText(walk, child.data, depth);
    }
  }
  if (breaksLine) walk.line = null;
}

/**
 * @param {OutlineWalk} walk
 * @param {string} text
 * @param {number} depth
 */
function outlineText(walk, text, depth) {
  if (walk.line) walk.line.text += text;
  else if (text.trim()) walk.nodes.push((walk.line = { depth, kind: "text", text }));
}

/**
 * @param {Element} element
 * @returns {Node[]} What is drawn inside element, through its shadow tree and slots.
 */
function renderedChildren(element) {
  if (Element.prototype.matches.call(element, "textarea,iframe,canvas,video,audio,progress,meter")) return [];
  if (element instanceof HTMLDetailsElement && !element.open) return childElementsOf(element);
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...builtIn(builtIn(element, "shadowRoot") ?? element, "childNodes")];
}

/**
 * @param {Element} element
 * @returns {string} "" for an element that only holds others.
 */
function outlineKind(element) {
  if (element instanceof HTMLIFrameElement) return "frame";
  if (element instanceof HTMLInputElement && element.type === "password") return "password";
  return plainRole(element) || (element instanceof HTMLInputElement ? "input" : "");
}

/**
 * @param {Element} element
 * @returns {string} The role of the elements that people act on or find their way by, else "".
 */
function plainRole(element) {
  const explicit = /^[a-z]+/.exec(attributeText(element, "role"))?.[0];
  if (explicit) return ["none", "presentation", "generic", "rowgroup"].includes(explicit) ? "" : explicit;
  const roles = [
    ["a[href]", "link"],
    ["button,input:is([type=submit],[type=button],[type=reset],[type=image])", "button"],
    ["input[type=checkbox]", "checkbox"],
    ["input[type=radio]", "radio"],
    ["input[type=search]", "searchbox"],
    ["input[type=number]", "spinbutton"],
    ["input[type=range]", "slider"],
    ["textarea,input:is(:not([type]),[type=text],[type=email],[type=tel],[type=url])", "textbox"],
    ["select[multiple]", "listbox"],
    ["select", "combobox"],
    ["h1,h2,h3,h4,h5,h6", "heading"],
    ["img[alt]:not([alt='']),svg[aria-label]", "img"],
    ["td", "cell"],
    ["th[scope=row]", "rowheader"],
    ["th", "columnheader"],
    ["tr", "row"],
    ["table", "table"],
    ["li", "listitem"],
    ["nav", "navigation"],
    ["main", "main"],
    ["form", "form"],
    ["dialog", "dialog"],
    ["fieldset,details", "group"],
    ["progress", "progressbar"],
    ["meter", "meter"],
  ];
  return roles.find(([css]) => Element.prototype.matches.call(element, css))?.[1] ?? "";
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string}
 */
function attributeText(element, name) {
  return Element.prototype.getAttribute.call(element, name) ?? "";
}

/**
 * @param {Element} element
 * @returns {string} What the page calls element, apart from the text inside it.
 */
function givenLabel(element) {
  const isControl = element instanceof HTMLInputElement || element instanceof HTMLSelectElement || element instanceof HTMLTextAreaElement;
  const label = builtIn(element, "ariaLabelledByElements")?.[0];
  return (
    (label && labelWords(label)) ||
    attributeText(element, "aria-label") ||
    (isControl && element.labels?.[0] && labelWords(element.labels[0])) ||
    (showsItsValue(element) && element.value) ||
    attributeText(element, "alt") ||
    (isControl || !builtIn(element, "textContent")?.trim() ? attributeText(element, "title") : "")
  );
}

/**
 * @param {Element} label
 * @returns {string} Its text, without that of the controls, scripts and styles in it.
 */
function labelWords(label) {
  if (holdsNoText(label) || Element.prototype.matches.call(label, "select,textarea")) return "";
  const words = [...builtIn(label, "childNodes")].map((node) => {
    if (node instanceof Element) return Element.prototype.checkVisibility.call(node) ? labelWords(node) : "";
    return node instanceof Text ? node.data : "";
  });
  return words.join("");
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean} Whether text is drawn as dots.
 */
function isDisguised(style) {
  return !["", "none"].includes(style.getPropertyValue("-webkit-text-security"));
}

/**
 * @param {Element} element
 * @returns {[string, string][]}
 */
function outlineDetails(element) {
  /** @type {[string, string][]} */
  const details = [];
  const href = attributeText(element, "href");
  if (href && !/^\s*(#$|javascript:|data:|blob:)/i.test(href)) details.push(["href", href]);
  if (element instanceof HTMLInputElement && !plainRole(element) && element.type !== "password") details.push(["type", element.type]);
  if (attributeText(element, "placeholder")) details.push(["placeholder", attributeText(element, "placeholder")]);
  if (isTypedInto(element) && element.value) {
    // A "show password" button changes the type, but not what the field is for.
    const isPassword = element.type === "password" || element.autocomplete.includes("password") || isDisguised(getComputedStyle(element));
    details.push(isPassword ? ["filled", ""] : ["value", element.value]);
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) details.push(["value", `${element.value} of ${element.max}`]);
  const states = [
    ["checked", "input:checked,[aria-checked=true]"],
    ["selected", "option:checked,[aria-selected=true]"],
    ["pressed", "[aria-pressed=true]"],
    ["expanded", "details[open],[aria-expanded=true]"],
    ["current", "[aria-current]:not([aria-current=false])"],
    ["disabled", ":disabled,[aria-disabled=true]"],
    ["required", ":required,[aria-required=true]"],
    ["invalid", ":user-invalid,[aria-invalid=true]"],
  ];
  for (const [state, css] of states) {
    if (Element.prototype.matches.call(element, css)) details.push([state, ""]);
  }
  return details;
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement|HTMLTextAreaElement}
 */
function isTypedInto(element) {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && !["checkbox", "radio", "image", "submit", "button", "reset"].includes(element.type);
}
