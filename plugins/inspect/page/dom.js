// Helpers for the other scripts, which follow this one in one module. Names come from
// the app, so all text goes in through text nodes.

const byId = id => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// setText leaves equal text alone, so that a selection in it lasts.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// duration gives nanoseconds with three digits at most.
function duration(ns) {
  const [size, unit] = [[3600e9, "h"], [60e9, "min"], [1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => ns >= size) ?? [1, "ns"];
  return `${rounded(ns / size)} ${unit}`;
}

const rounded = n => Number(n.toPrecision(3));

const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

function rowParts({Kind, Name, Detail}) {
  return [["kind", Kind], ["name", Name], ["detail", Detail]].filter(([, text]) => text).map(([part, text]) => element("span", part, text));
}

// showRows changes only the rows that differ, which keeps the list's scroll position.
function showRows(list, rows) {
  rows.forEach((row, i) => {
    const item = list.children[i] ?? list.appendChild(element("li", ""));
    const key = JSON.stringify(row);
    if (item.shown === key) return;
    item.shown = key;
    item.style.setProperty("--depth", row.Depth ?? 0);
    item.classList.toggle("changed", !!row.Changed);
    item.replaceChildren(...rowParts(row));
  });
  while (list.children.length > rows.length) list.lastChild.remove();
}

// address returns the page's own address, token included, with more parameters.
function address(parameters) {
  const token = new URLSearchParams(location.search).get("token");
  return `${location.pathname}?${new URLSearchParams([["token", token], ...parameters])}`;
}

async function request(parameters, method = "GET") {
  const response = await fetch(address(parameters), {method});
  if (!response.ok) throw Object.assign(new Error(await response.text()), {status: response.status});
  return response.json();
}

