import { element, euros, field, find, load } from "./common.js";

const PER_PAGE = 4;

/** @type {{date: string, supplier: string, reference: string, amount: number}[]} */
const payments = await load("payments.json");
const page = Number(new URLSearchParams(location.search).get("page") ?? 1);
const pages = Math.ceil(payments.length / PER_PAGE);

for (const { date, supplier, reference, amount } of payments.slice((page - 1) * PER_PAGE, page * PER_PAGE)) {
  const cells = [date, supplier, reference].map((text) => element("td", "", text));
  find("#payments").append(element("tr", "", ...cells, element("td", "amount", euros(amount))));
}
find("#page").textContent = `Page ${page} of ${pages}`;
Object.assign(field("page"), { value: page + 1, hidden: page >= pages });
