/** @typedef {{number: string, supplier: string, due: string, status: string, items: [string, number][]}} Invoice */

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`));

/** @param {number} amount */
export const euros = (amount) => `${amount.toFixed(2)} EUR`;

/** @param {Invoice} invoice */
export const totalOf = (invoice) => invoice.items.reduce((sum, [, amount]) => sum + amount, 0);

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

/** @returns {Promise<Invoice[]>} */
export const loadInvoices = () => load("invoices.json");

/**
 * Reads the account's data, or sends a visitor to sign in.
 * @param {string} file
 */
export async function load(file) {
  const account = sessionStorage.getItem("account");
  if (!account) location.replace("index.html");
  find("#account").textContent = account;
  return (await fetch(file)).json();
}
