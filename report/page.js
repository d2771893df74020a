"use strict";
// The map's hover and the list's search. Users' text reaches the page through textContent alone.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("directory").textContent);
const map = byId("map");
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const grouped = (count) => count.toLocaleString("en");
const names = data.names.map(fold);
const about = data.about.map(fold);
const byUse = [...names.keys()].sort((a, b) => data.uses[b] - data.uses[a]);
const firstRows = 8;
let matches = byUse;

function element(tag, text) {
  const node = document.createElement(tag);
  node.textContent = text;
  return node;
}

function caption(i) {
  const cluster = data.clusters[data.cluster[i]];
  const uses = data.uses[i];
  return [cluster && cluster.name, uses && grouped(uses) + (uses === 1 ? " use" : " uses")].filter(Boolean).join(" · ");
}

// point rings service i on the map and names it, or hides both if it has no place.
function point(i) {
  if (!map) return;
  const ring = byId("ring"), tip = byId("tip");
  ring.hidden = tip.hidden = !(data.cluster[i] >= 0);
  if (tip.hidden) return;
  const x = data.x[i] * map.clientWidth, y = data.y[i] * map.clientHeight;
  const view = map.parentElement;
  tip.replaceChildren(element("strong", data.names[i]), element("span", caption(i)));
  const left = Math.min(x - tip.offsetWidth / 2, view.scrollLeft + view.clientWidth - tip.offsetWidth);
  const above = y - tip.offsetHeight - 14;
  Object.assign(ring.style, { left: x + "px", top: y + "px" });
  Object.assign(tip.style, { left: Math.max(view.scrollLeft, left) + "px", top: (above < 0 ? y + 14 : above) + "px" });
}

function nearest(event) {
  const frame = map.getBoundingClientRect();
  const x = event.clientX - frame.left, y = event.clientY - frame.top;
  const { width, height } = frame;
  let best = -1, least = 14 ** 2;
  for (let i = 0; i < names.length; i++) {
    const distance = (data.x[i] * width - x) ** 2 + (data.y[i] * height - y) ** 2;
    if (distance < least && data.cluster[i] >= 0) [best, least] = [i, distance];
  }
  return best;
}

// mark dims the map and dots the matches, unless everything matches.
function mark() {
  if (!map) return;
  const canvas = byId("marks");
  const width = canvas.width = 2 * map.clientWidth, height = canvas.height = 2 * map.clientHeight;
  if (matches.length === names.length) return;
  const pen = canvas.getContext("2d");
  const radius = Math.min(9, Math.max(2.5, 50 / Math.sqrt(matches.length)));
  pen.fillStyle = "rgba(255, 255, 255, 0.5)";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#1f2328";
  for (const i of matches.filter((i) => data.cluster[i] >= 0)) {
    pen.beginPath();
    pen.arc(data.x[i] * width, data.y[i] * height, radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

function listMore(rows) {
  const list = byId("list");
  for (const i of matches.slice(list.children.length, list.children.length + rows)) {
    const item = document.createElement("li");
    item.append(element("strong", data.names[i]), " ", element("small", caption(i)), element("p", data.about[i]));
    item.onmouseenter = () => point(i);
    item.onmouseleave = () => point(-1);
    list.append(item);
  }
  byId("more").hidden = list.children.length === matches.length;
}

// search keeps the services that have every word, those with all in their name first.
function search() {
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const cluster = byId("cluster").value;
  const named = [], described = [];
  for (const i of byUse) {
    if (cluster !== "" && data.cluster[i] !== Number(cluster)) continue;
    if (words.every((word) => names[i].includes(word))) named.push(i);
    else if (words.every((word) => names[i].includes(word) || about[i].includes(word))) described.push(i);
  }
  matches = named.concat(described);
  byId("found").textContent = grouped(matches.length) + " of " + grouped(names.length) + " services";
  byId("list").replaceChildren();
  listMore(firstRows);
  mark();
}

data.clusters.forEach((cluster, k) => byId("cluster").add(new Option(cluster.name + " (" + cluster.size + ")", k)));
byId("cluster").hidden = !map;
byId("search").oninput = byId("cluster").onchange = search;
byId("more").onclick = () => listMore(100);
if (map) {
  map.parentElement.scrollLeft = (map.clientWidth - map.parentElement.clientWidth) / 2;
  map.onmousemove = (event) => point(nearest(event));
  map.onmouseleave = () => point(-1);
  map.onclick = (event) => {
    const i = nearest(event);
    byId("cluster").value = i < 0 ? "" : data.cluster[i];
    point(i);
    search();
  };
}
search();
