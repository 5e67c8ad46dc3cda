// Text from papers only ever enters the page as text nodes.
const panel = document.getElementById("panel");
const silent = document.getElementById("silent");
const least = document.getElementById("least");
const network = new vis.Network(document.getElementById("network"), { nodes, edges }, options);
const numbers = findings.map((_, number) => number);
const MOST_ADDITIONS_AT_FIRST = 12;
const HEADINGS = {
  "supported": "Supported",
  "opposed": "Opposed",
  "disputed": "Disputed",
  "linked": "Linked in some other way",
  "not in reference": "Not in the reference",
  "silent": "No paper found",
};
const STATUS = { asserted: "", denied: "Denied: ", hedged: "Hedged: " };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const papers = (count) => `${count} paper${count === 1 ? "" : "s"}`;
const title = (finding) => `${finding.source} ${finding.effect < 0 ? "⊣" : "→"} ${finding.target}`;
const tally = (finding) => finding.reference && finding.supporting + finding.opposing
  ? `${finding.supporting} for, ${finding.opposing} against`
  : papers(finding.papers);

function fill(...children) {
  panel.replaceChildren(...children);
  panel.scrollTop = 0;
}

function back() {
  return element("button", { onclick: () => select(null) }, "‹ All edges");
}

function listed(chosen) {
  return Object.entries(HEADINGS).flatMap(([verdict, heading]) => {
    const rows = chosen.filter((number) => findings[number].verdict === verdict).map((number) =>
      element("button", { className: "edge", onclick: () => select(number) },
        element("span", {}, title(findings[number])),
        element("span", {}, tally(findings[number]))));
    return rows.length ? [element("h3", {}, `${heading} (${rows.length})`), ...rows] : [];
  });
}

function quotation(sentence) {
  const pmid = /^pmid:([0-9]+)$/.exec(sentence.document);
  const source = pmid
    ? element("a", { href: `https://pubmed.ncbi.nlm.nih.gov/${pmid[1]}/`, target: "_blank", rel: "noreferrer" }, `PMID ${pmid[1]}`)
    : sentence.document;
  const notes = [
    sentence.year,
    sentence.title,
    `confidence ${sentence.confidence.toFixed(2)}`,
    sentence.inferred && "sign inferred from a loss of function",
  ];
  return element("blockquote", {},
    element("p", { className: "sentence" },
      ...sentence.parts.map(([text, role]) => role ? element("mark", { className: role }, text) : text)),
    element("p", { className: "source-line" }, source, ...notes.filter(Boolean).map((note) => ` · ${note}`)));
}

function showEdge(finding) {
  const standing = finding.reference
    ? `Reference: ${finding.reference}. ${HEADINGS[finding.verdict]}` +
      (finding.supporting + finding.opposing ? `: ${papers(finding.supporting)} for, ${finding.opposing} against.` : ".")
    : `Not in the reference. Stated by ${papers(finding.papers)}.`;
  fill(back(), element("h2", {}, title(finding)), element("p", {}, standing),
    ...finding.claims.map((claim) => element("section", { className: claim.status },
      element("h3", {}, `${STATUS[claim.status]}${claim.claim} (${papers(claim.papers)})`),
      ...claim.sentences.map(quotation))));
}

let selected = null;
let focus = null;

function select(edge, node = null) {
  [selected, focus] = [edge, node];
  filter();
  network.setSelection({ nodes: node === null ? [] : [node], edges: edge === null ? [] : [`line${edge}`] });
  if (edge !== null) {
    showEdge(findings[edge]);
  } else if (node !== null) {
    const { label, title: proteins } = nodes.get(node);
    fill(back(), element("h2", {}, label), element("p", {}, proteins === label ? "" : proteins),
      ...listed(numbers.filter(touchesFocus)));
  } else {
    fill(element("p", {}, "Click an edge, here or on the map, to read its sentences. Click a protein to see only its edges."),
      ...listed(numbers));
  }
}

// A map may draw a protein twice; the two boxes have the same proteins as their title.
function touchesFocus(number) {
  const edge = edges.get(`line${number}`);
  return [edge.from, edge.to].some((end) => nodes.get(end).title === nodes.get(focus).title);
}

function isShown(number) {
  const finding = findings[number];
  if (number === selected) return true;
  if (focus !== null) return touchesFocus(number);
  if (!finding.reference) return finding.papers >= Number(least.value);
  return finding.papers > 0 || silent.checked;
}

function filter() {
  edges.update(edges.map((edge) => ({ id: edge.id, hidden: !isShown(edge.finding) })));
  const hidden = numbers.filter((number) => !isShown(number)).length;
  document.getElementById("hidden").textContent = hidden ? `${hidden} of ${numbers.length} edges hidden` : "";
}

// The page opens on the best-supported additions, so that the pathway itself stays readable.
const support = findings.filter((finding) => !finding.reference).map((finding) => finding.papers);
const steps = [...new Set(support)].sort((a, b) => a - b);
least.append(...steps.map((step) => new Option(step > 1 ? `${step} papers or more` : "all", step)), new Option("none", Infinity));
least.value = steps.find((step) => support.filter((count) => count >= step).length <= MOST_ADDITIONS_AT_FIRST) ?? Infinity;

silent.onchange = least.onchange = () => select(selected);
network.on("click", (click) => {
  const node = network.getNodeAt(click.pointer.DOM) ?? null;
  const edge = node === null && click.edges.length ? edges.get(click.edges[0]).finding : null;
  select(edge, node);
});
select(null);

// vis-network's own fit leaves wide margins, and a large map needs all the room.
function fit() {
  const boxes = nodes.getIds().map((id) => network.getBoundingBox(id));
  if (!boxes.length) return;
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  const { clientWidth, clientHeight } = document.getElementById("network");
  network.moveTo({
    position: { x: (left + right) / 2, y: (top + bottom) / 2 },
    scale: Math.min(1.3, clientWidth / (right - left + 30), clientHeight / (bottom - top + 30)),
  });
}
network.once("afterDrawing", fit);
network.on("resize", () => requestAnimationFrame(fit));
