// Filling, selecting and uploading. Where it can, a function checks and acts in one task, so
// that the page cannot move the focus or replace the control in between.

const TEXT_INPUT_TYPES = ["email", "number", "password", "search", "tel", "text", "url"];

/** Inputs that take a whole value rather than text, with an example of each. */
const PICKER_EXAMPLES = new Map([
  ["color", "#336699"],
  ["date", "2026-01-31"],
  ["datetime-local", "2026-01-31T09:30"],
  ["month", "2026-01"],
  ["range", "a number within its range"],
  ["time", "09:30"],
  ["week", "2026-W05"],
]);

/** @type {Element | undefined} The control that Go goes on to work with. */
let chosenControl;

/**
 * Fills the first usable match. With `typing` the text is empty, and keys will follow.
 * @param {ChainLink[]} chain
 * @param {string} text
 * @param {boolean} typing
 * @param {string[]} origins
 * @param {boolean} secret
 * @returns {Look<boolean>} whether the text is still to be sent as real input
 */
function fillControl(chain, text, typing, origins, secret) {
  return firstVisible(chain, (element) => {
    const control = controlOf(element);
    const obstacle = obstacleToFilling(control, origins) ?? obstacleToValue(control, text);
    if (obstacle) return { obstacle };
    const field = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
    const picker = field && PICKER_EXAMPLES.has(control.type);
    if (picker && typing) control.blur(); // Keys must start at its first part.
    if (!focusAndSelect(control) && !picker) return { obstacle: obstacleAt("unfocusable", control) };
    chosenControl = control;
    noteEntry(control, secret);
    // Rich editors act on the browser's own beforeinput, which only real input raises.
    if (!field) return { value: true };
    if (picker) {
      control.value = text.trim();
      announceInput(control);
    } else if (!typing || control.value) {
      replaceSelectedText(control, control.type === "number" ? text.trim() : text);
    }
    if (!typing) announceChange(control);
    return { value: false };
  });
}

/**
 * @param {Element} control
 * @param {string[]} origins
 * @returns {Obstacle | undefined}
 */
function obstacleToFilling(control, origins) {
  const input = control instanceof HTMLInputElement;
  const fillable = input
    ? TEXT_INPUT_TYPES.includes(control.type) || PICKER_EXAMPLES.has(control.type)
    : control instanceof HTMLTextAreaElement || isRichText(control);
  if (!fillable) {
    const locked = fitsCss(control, "[contenteditable=false i], [role=textbox][aria-readonly=true i]");
    return obstacleAt(locked ? "read-only" : "not-fillable", control);
  }
  if (origins.length > 0 && !origins.some((allowed) => URL.canParse(allowed) && origin !== "null" && new URL(allowed).origin === origin)) {
    return obstacleAt("foreign-origin", control, { detail: origin });
  }
  if (!isVisible(control)) return obstacleAt("hidden", control);
  if (isDisabled(control)) return obstacleAt("disabled", control);
  if (fitsCss(control, "input[readonly], textarea[readonly], [role][aria-readonly=true i]")) return obstacleAt("read-only", control);
  return undefined;
}

/**
 * Tries the text on a copy, so that a value which the control would drop changes nothing.
 * @param {Element} control
 * @param {string} text
 */
function obstacleToValue(control, text) {
  if (!(control instanceof HTMLInputElement)) return undefined;
  const example = control.type === "number" ? "12.5" : PICKER_EXAMPLES.get(control.type);
  if (!example || text.trim() === "") return undefined;
  const copy = /** @type {HTMLInputElement} */ (control.cloneNode());
  copy.value = text.trim();
  const fits = {
    color: copy.value === text.trim().toLowerCase(),
    number: Number.isFinite(Number(text)),
    range: Number(copy.value) === Number(text),
  }[control.type];
  return (fits ?? copy.value !== "") ? undefined : obstacleAt("malformed", control, { detail: example });
}

/** @returns {Element | null} */
function focusedElement() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/**
 * @param {Element} control
 * @returns {boolean} whether input would now go to the control
 */
function focusAndSelect(control) {
  if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
    control.focus();
    control.select();
    return focusedElement() === control;
  }
  const host = drawnAncestry(control).find((at) => isRichText(at) && !at.parentElement?.isContentEditable);
  if (host instanceof HTMLElement) host.focus();
  getSelection()?.selectAllChildren(control);
  return focusedElement()?.contains(control) ?? false;
}

/**
 * Edits as a person does, so that maxlength holds and frameworks notice.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
function replaceSelectedText(field, text) {
  const edit = { inputType: text ? "insertText" : "deleteContentBackward", data: text || null };
  const allowed = field.dispatchEvent(new InputEvent("beforeinput", { ...edit, bubbles: true, cancelable: true, composed: true }));
  if (!allowed || focusedElement() !== field) return;
  if (field instanceof HTMLTextAreaElement && text.includes("\n")) {
    // The editing command lays out the text again for each line.
    field.value = field.maxLength < 0 ? text : text.slice(0, field.maxLength);
    announceInput(field, edit);
  } else if (text || field.value || field.validity.badInput) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  } else {
    announceInput(field, edit);
  }
}

/**
 * @param {Element} control
 * @param {InputEventInit} [edit]
 */
function announceInput(control, edit) {
  control.dispatchEvent(new (edit ? InputEvent : Event)("input", { ...edit, bubbles: true, composed: true }));
}

/** @type {WeakMap<EventTarget, string>} */
const announcedValues = new WeakMap();

/**
 * Fires change now, in place of the one that the browser fires when the field loses the focus.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function announceChange(field) {
  const root = field.getRootNode();
  (root === document ? window : root).addEventListener("change", dropRepeatedChange, true);
  field.dispatchEvent(new Event("change", { bubbles: true }));
  announcedValues.set(field, field.value);
}

/** @param {Event} event */
function dropRepeatedChange(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!event.isTrusted || !announcedValues.has(field)) return;
  if (announcedValues.get(field) === field.value) event.stopImmediatePropagation();
  announcedValues.delete(field);
}

/**
 * Runs before each key. The page may pass the focus on, as boxes for a code do, but a control
 * that was drawn anew gets it back.
 * @param {ChainLink[]} chain
 * @returns {boolean} whether a key would stay in this document
 */
function keepFocus(chain) {
  if (chosenControl?.isConnected === false && focusedElement() === document.body) {
    firstVisible(chain, (element) => {
      chosenControl = controlOf(element);
      if (focusAndSelect(chosenControl)) getSelection()?.modify("move", "forward", "documentboundary");
      return {};
    });
  }
  const focused = focusedElement();
  return document.hasFocus() && !(focused && isFrameElement(focused));
}

/**
 * @template T
 * @param {ChainLink[]} chain
 * @param {(select: HTMLSelectElement) => Look<T>} use
 */
function firstSelect(chain, use) {
  return firstVisible(chain, (element) => {
    const control = controlOf(element);
    if (!(control instanceof HTMLSelectElement)) return { obstacle: obstacleAt("not-select", control) };
    return isDisabled(control) ? { obstacle: obstacleAt("disabled", control) } : use(control);
  });
}

/**
 * @param {ChainLink[]} chain
 * @param {string[]} choices
 * @param {boolean} values whether a choice may be a value
 * @param {boolean} labels whether it may be a label
 * @returns {Look<void>}
 */
function selectOptions(chain, choices, values, labels) {
  return firstSelect(chain, (select) => {
    if (choices.length > 1 && !select.multiple) return { obstacle: obstacleAt("takes-one", select) };
    const options = [...select.options];
    const picked = [];
    for (const choice of choices) {
      const byValue = options.filter((option) => values && option.value === choice);
      const fitting = byValue.length > 0 ? byValue : options.filter((option) => labels && normalizeText(option.label) === normalizeText(choice));
      const option = fitting.find((candidate) => !fitsCss(candidate, ":disabled"));
      if (!option) {
        const kind = fitting.length > 0 ? "disabled-option" : "no-option";
        return { obstacle: obstacleAt(kind, select, { detail: choice, options: options.map((each) => (labels ? (each.getAttribute("label") ?? each.textContent) : each.value)) }) };
      }
      picked.push(option);
    }
    select.selectedIndex = -1;
    for (const option of picked) option.selected = true;
    announceInput(select);
    select.dispatchEvent(new Event("change", { bubbles: true }));
    return {};
  });
}

/**
 * @param {ChainLink[]} chain
 * @returns {Look<{value: string, label: string}[]>}
 */
function listOptions(chain) {
  return firstSelect(chain, (select) => {
    const options = [...select.options].filter((option) => !fitsCss(option, ":disabled"));
    if (options.every((option) => option.value === "")) return { obstacle: obstacleAt("no-options", select) };
    return { value: options.map(({ value, label }) => ({ value, label })) };
  });
}

/**
 * Chooses a file input, which need not be visible. No files clears it.
 * @param {ChainLink[]} chain
 * @param {number} count
 * @returns {Look<void>}
 */
function chooseFileInput(chain, count) {
  return firstUsable(chain, (matches) => {
    const shown = matches.filter(isVisible);
    const pool = shown.length > 0 ? shown : matches;
    const control = controlOf(pool[0]);
    if (!(control instanceof HTMLInputElement) || control.type !== "file") return { obstacle: obstacleAt("not-file-input", control) };
    if (count > 1 && !control.multiple) return { obstacle: obstacleAt("takes-one", control) };
    chosenControl = control;
    if (count === 0) {
      control.value = "";
      announceInput(control);
      control.dispatchEvent(new Event("change", { bubbles: true }));
    }
    return { ambiguous: pool.length > 1 };
  });
}
