"use strict";
// Turns a document, as laid out by columns.py, into elements. Corpus text only ever becomes text nodes.

// Steps of the golden ratio keep the hues of neighbouring entities far apart. Red is left to the faults.
const hueOf = (chain) => 70 + 270 * ((0.667 + (chain - 1) * 0.382) % 1);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function addTo(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}

/** A sentence's words and empty nodes in word order, by CoNLL-U id. */
function nodesOf(sentence) {
  const glued = new Set(sentence.glued);
  const emptyAfter = new Map();
  for (const [id, form] of sentence.empty ?? []) addTo(emptyAfter, parseInt(id), { id, form, empty: true });
  const words = sentence.words.flatMap((form, index) => [
    { id: String(index + 1), form, glued: glued.has(index + 1) },
    ...(emptyAfter.get(index + 1) ?? []),
  ]);
  const nodes = [...(emptyAfter.get(0) ?? []), ...words];
  return new Map(nodes.map((node, position) => [node.id, Object.assign(node, { position, mentions: [] })]));
}

/** Ties the data together: a mention gets its entity and nodes, and a node its mentions, outermost first. */
function indexDocument(data) {
  const index = { mentions: [], chains: new Map(), pairs: new Map(), byElement: new Map() };
  data.columns.forEach((column, columnNumber) => {
    for (const sentence of column.sentences) sentence.nodes = nodesOf(sentence);
    for (const entity of column.entities) {
      for (const mention of entity.mentions) {
        const { nodes } = column.sentences[mention.sentence];
        Object.assign(mention, { entity, column: columnNumber, pieces: [] });
        mention.nodes = mention.nodes.map((id) => nodes.get(id));
        mention.head = nodes.get(mention.head);
        index.mentions.push(mention);
        addTo(index.chains, entity.chain, mention);
        if (mention.pair !== undefined) addTo(index.pairs, mention.pair, mention);
      }
    }
  });
  index.mentions.sort((a, b) => a.nodes[0].position - b.nodes[0].position || b.nodes.length - a.nodes.length);
  for (const mention of index.mentions) for (const node of mention.nodes) node.mentions.push(mention);
  return index;
}

/** A mention that has a gap, or crosses another, is drawn in several pieces. */
function drawPiece(mention, index) {
  const single = index.chains.get(mention.entity.chain).every(({ entity }) => entity.mentions.length === 1);
  const piece = element("span", `mention ${single ? "single" : "coloured"}${mention.fault ? " fault" : ""}`);
  piece.style.setProperty("--hue", hueOf(mention.entity.chain));
  if (!single) piece.dataset.label = mention.entity.chain;
  if (mention.fault) piece.dataset.fault = mention.fault;
  if (mention.pieces.length) {
    mention.pieces.at(-1).classList.add("continues");
    piece.classList.add("continued");
  } else {
    piece.tabIndex = 0;
  }
  mention.pieces.push(piece);
  index.byElement.set(piece, mention);
  return piece;
}

function drawSentence(sentence, index) {
  const paragraph = element("p", sentence.masked ? "masked" : "");
  paragraph.dir = sentence.rtl ? "rtl" : "ltr";
  if (sentence.masked) paragraph.dataset.masked = sentence.masked;
  const open = [];
  const innermost = () => open.at(-1)?.pieces.at(-1) ?? paragraph;
  let previous = null;
  for (const node of sentence.nodes.values()) {
    const firstClosed = open.findIndex((mention, depth) => mention !== node.mentions[depth]);
    if (firstClosed >= 0) open.length = firstClosed;
    if (previous && !previous.glued) innermost().append(" ");
    for (const mention of node.mentions.slice(open.length)) {
      innermost().append(drawPiece(mention, index));
      open.push(mention);
    }
    node.element = element("span", node.empty ? "empty" : "", node.form);
    innermost().append(node.element);
    previous = node;
  }
  return paragraph;
}

function linkWords(row, columns, index) {
  const wordsOf = (sentence) => [...sentence.nodes.values()].filter((node) => !node.empty);
  const [source, target] = row.cells.map((cell, column) => cell.flatMap((n) => wordsOf(columns[column].sentences[n])));
  for (const [from, to] of row.links) {
    addTo(index.links, source[from].element, target[to].element);
    addTo(index.links, target[to].element, source[from].element);
  }
}

/** Fills `container`, and returns the index of what it drew. */
function drawDocument(data, container, languages) {
  const index = { ...indexDocument(data), links: new Map() };
  const rows = document.createDocumentFragment();
  for (const row of data.rows) {
    const line = element("div", "row");
    line.dataset.number = (row.cells.at(-1)[0] ?? -1) + 1 || ""; // the target's sentence, where the row has one
    row.cells.forEach((numbers, column) => {
      const cell = element("div", "cell");
      cell.lang = languages[column];
      for (const number of numbers) cell.append(drawSentence(data.columns[column].sentences[number], index));
      line.append(cell);
    });
    if (row.links.length) linkWords(row, data.columns, index);
    rows.append(line);
  }
  container.replaceChildren(rows);
  return index;
}
