/** The text that a matrix editor sends, for a grid or for what was pasted. */

const LONG_NUMBER = /\d*\.\d{7,}(e[-+]?\d+)?/g;
export const ALL_DIGITS = 17; // That a float has.

/** A comma typed in a cell is a decimal point, and no other mark may cut the matrix anew.
 * @param {string} cell */
const asOneCell = (cell) =>
  cell
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[,;]/g, ".")
    .replace(/[#&=[\]]|\/\/| %(?=.)/g, "?");

/** @param {string[][]} cells */
export const asText = (cells) => cells.map((row) => row.map(asOneCell).join(",")).join(";");

/** A spreadsheet's single column has no tabs, so its 0,5 would be taken for two numbers. But a
 * spreadsheet also puts a table on the clipboard, and then each line is given a tab.
 * @param {ClipboardEvent} event */
export function pastedText({ clipboardData }) {
  const text = clipboardData?.getData("text/plain") ?? "";
  const isTable = /<table/i.test(clipboardData?.getData("text/html") ?? "");
  const isColumn = /^(\s*[-−+]?\d+(,\d+)?(\r?\n|$)){2,}$/.test(text);
  return isTable && isColumn ? text.replace(/\d$/gm, "$&\t") : text;
}

/** The text within `longest` characters, with as many digits as that leaves room for.
 * @type {(pasted: string, longest: number) => {text: string, digits: number} | undefined} */
export function shortened(pasted, longest) {
  const whole = pasted.replace(/ {2,}/g, " ");
  /** @param {number} digits */
  const rounded = (digits) =>
    whole.replace(LONG_NUMBER, (number) => String(Number(Number(number).toPrecision(digits))));
  const shorter = [ALL_DIGITS, 8, 6].map((digits) => ({ text: rounded(digits), digits }));
  return [{ text: whole, digits: ALL_DIGITS }, ...shorter].find(
    ({ text }) => text.length <= longest,
  );
}
