// Sorts a table by the column whose heading is pressed, and keeps the rows that hold every word typed above it.
const figure = text => parseFloat(/^[+\-−]?\d/.test(text) ? text.replace(/,/g, "").replace("−", "-") : NaN);
const words = new Intl.Collator(undefined, { numeric: true });

function order(first, second) {
  const [a, b] = [figure(first), figure(second)];
  return isNaN(a) || isNaN(b) || a === b ? words.compare(first, second) : a - b;
}

for (const table of document.querySelectorAll("table")) {
  const body = table.tBodies[0], rows = [...body.rows], headings = [...table.tHead.rows[0].cells];
  if (rows.length < 3) continue;
  headings.forEach((heading, column) => {
    if (!heading.textContent.trim()) return;
    const button = document.createElement("button");
    button.textContent = heading.textContent;
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      const rising = heading.getAttribute("aria-sort") !== "ascending", text = row => row.cells[column].textContent;
      headings.forEach(each => each.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
      rows.sort((a, b) => !text(a) - !text(b) || (rising ? 1 : -1) * order(text(a), text(b)));
      body.append(...rows);
    });
  });
  if (rows.length < 8) continue;
  const filter = document.createElement("p"), field = document.createElement("input"), count = document.createElement("output");
  filter.className = "filter";
  field.type = "search";
  field.placeholder = field.ariaLabel = "Filter the rows";
  filter.append(field, count);
  table.parentElement.before(filter);
  field.addEventListener("input", () => {
    const wanted = field.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase();
      row.hidden = !wanted.every(word => text.includes(word));
    }
    count.value = field.value.trim() ? `${rows.filter(row => !row.hidden).length} of ${rows.length} rows` : "";
  });
}
