// Waiting on the page's own events. Go puts a time limit on each of these.

const CHANGE_EVENTS = ["readystatechange", "input", "load", "transitionend", "animationend", "toggle"];

/** @type {Promise<void> | undefined} */
let comingChange;

/** Starts to watch, if nothing does. The first change ends the watch, so a busy page pays once for each look. */
function watchForChange() {
  comingChange ??= new Promise((resolve) => {
    const observer = new MutationObserver(changed);
    function changed() {
      observer.disconnect();
      for (const type of CHANGE_EVENTS) document.removeEventListener(type, changed, true);
      comingChange = undefined;
      resolve();
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of CHANGE_EVENTS) document.addEventListener(type, changed, true);
  });
}

/**
 * Lets the tasks run that an action queued, such as submitting a form.
 * @returns {Promise<void>}
 */
async function nextTask() {
  // A document that is sandboxed without scripts runs no timer, even ours.
  if (!matchMedia("(scripting: none)").matches) await new Promise((resolve) => setTimeout(resolve));
}

/** @returns {Promise<void>} */
async function nextFrame() {
  await new Promise((resolve) => requestAnimationFrame(resolve));
}

/**
 * Resolves once the document has come this far, and the page's own handlers have run.
 * @param {"interactive" | "complete"} state
 * @returns {Promise<void>}
 */
async function nextReadyState(state) {
  while (document.readyState !== state && document.readyState !== "complete") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  await nextTask();
}
