// The catalogue's text only ever goes into textContent, so markup in it stays text.
const [need, chosenList, message, hitList, hitTemplate] =
  ["need", "chosen", "message", "hits", "hit"].map((id) => document.getElementById(id));
const invitation = message.textContent;
const chosen = new Map(); // Names by id.
let latest;

async function search() {
  latest?.abort(); // A slow answer must not overwrite a newer one.
  const { signal } = (latest = new AbortController());
  chosenList.replaceChildren(...[...chosen].map(chip));
  const query = new URLSearchParams([["q", need.value], ...[...chosen.keys()].map((id) => ["with", id])]);
  if (!need.value.trim() && chosen.size === 0) return show([], invitation);
  try {
    const { hits, error } = await (await fetch(`api/search?${query}`, { signal })).json();
    show(hits ?? [], error ?? (hits.length ? "Best first." : "Nothing matches."));
  } catch {
    if (!signal.aborted) show([], "The server did not answer.");
  }
}

function show(hits, text) {
  message.textContent = text;
  hitList.replaceChildren(...hits.map(row));
}

function row({ id, name = id, category = "", description = "", reasons = [] }) {
  const item = hitTemplate.content.cloneNode(true);
  item.querySelector("strong").textContent = name;
  item.querySelector(".category").textContent = category;
  item.querySelector(".description").textContent = description;
  item.querySelector(".why").textContent = reasons
    .filter(({ share }) => share >= 0.1)
    .map(({ signal, share, evidence }) => `${signal} ${Math.round(100 * share)}%` + (evidence ? ` (${evidence.slice(0, 3).join(", ")})` : ""))
    .join(" · ");
  item.querySelector("button").onclick = () => {
    chosen.set(id, name);
    search();
  };
  return item;
}

function chip([id, name]) {
  const button = document.createElement("button");
  button.textContent = name;
  button.title = "Remove";
  button.onclick = () => {
    chosen.delete(id);
    search();
  };
  return button;
}

need.oninput = search;
search(); // The browser may have kept the text from an earlier visit.
