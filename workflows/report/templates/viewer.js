// Choosing a document, and lighting what is pointed at, focused or held.

function startViewer() {
  const byId = (id) => document.getElementById(id);
  const [picker, rows] = [byId("document"), byId("rows")];
  const documents = document.querySelectorAll("script.document");
  const headings = [...document.querySelectorAll(".headings > div")];
  let index;
  let held = null; // the mention with the focus, which stays lit when the pointer leaves
  let described = null;
  let lit = [];

  const mentionAt = (target) => index.byElement.get(target.closest(".mention"));
  const counterpartsOf = (mention) => (index.pairs.get(mention.pair) ?? []).filter((other) => other !== mention);

  function mark(elements, className) {
    for (const each of elements) {
      each.classList.add(className);
      lit.push([each, className]);
    }
  }

  function describe(mention) {
    const { entity } = mention;
    const text = mention.nodes.map((node) => node.form + (node.glued ? "" : " ")).join("").trim();
    const facts = [
      `${entity.name}: mention ${entity.mentions.indexOf(mention) + 1} of ${entity.mentions.length}`,
      ...(mention.head ? [`head ${mention.head.form}`] : []),
      ...(mention.facts ?? []),
    ];
    return element(
      "p", "",
      element("span", "side", headings[mention.column].textContent),
      element("bdi", "quoted", text),
      ...facts.map((fact) => element("span", "fact", fact)),
    );
  }

  function light(mention, word) {
    for (const [each, className] of lit) each.classList.remove(className);
    lit = [];
    const paired = mention ? [mention, ...counterpartsOf(mention)] : [];
    const words = word ? [word] : (mention?.nodes ?? []).map((node) => node.element);
    for (const each of words.filter((each) => index.links.has(each))) mark([each, ...index.links.get(each)], "linked");
    if (mention) for (const other of index.chains.get(mention.entity.chain)) mark(other.pieces, "lit");
    for (const other of paired) mark(other.pieces, "current");
    // Screen readers read out every change here.
    if (mention !== described) byId("details").replaceChildren(...paired.map(describe));
    described = mention;
    byId("hint").hidden = Boolean(mention);
    byId("chain-buttons").hidden = !held;
  }

  function hold(mention) {
    held = mention;
    light(held);
  }

  function goTo(mention) {
    if (!mention) return;
    mention.pieces[0].focus({ preventScroll: true });
    mention.pieces[0].scrollIntoView({ block: "center" });
    hold(mention);
  }

  const after = (list, item, steps = 1) => list.at((list.indexOf(item) + steps) % list.length);
  const alongChain = (steps) => held && goTo(after(held.entity.mentions, held, steps));

  function nextFault() {
    const faults = [...rows.querySelectorAll(".fault:not(.continued)")];
    const follows = (piece) => held.pieces[0].compareDocumentPosition(piece) & Node.DOCUMENT_POSITION_FOLLOWING;
    goTo(index.byElement.get((held && faults.find(follows)) ?? faults[0]));
  }

  function showSingletons() {
    const shown = byId("singletons").checked;
    rows.classList.toggle("without-singletons", !shown);
    for (const piece of rows.querySelectorAll(".single:not(.continued, .fault)")) piece.tabIndex = shown ? 0 : -1;
  }

  function open(number) {
    picker.selectedIndex = number;
    const languages = headings.map((heading) => heading.dataset.lang);
    index = drawDocument(JSON.parse(documents[number].textContent), rows, languages);
    byId("previous-document").disabled = number === 0;
    byId("next-document").disabled = number === documents.length - 1;
    byId("next-fault").disabled = !rows.querySelector(".fault");
    showSingletons();
    hold(null);
  }

  function choose(number) {
    open(number);
    history.replaceState(null, "", `#document-${number + 1}`);
    if (byId("viewer").getBoundingClientRect().top < 0) byId("viewer").scrollIntoView();
  }

  function followAddress() {
    const number = Number(location.hash.match(/^#document-(\d+)$/)?.[1]) - 1;
    if (!documents[number]) return false;
    open(number);
    byId("viewer").scrollIntoView();
    return true;
  }

  const keys = new Map([
    ["n", () => alongChain(1)],
    ["p", () => alongChain(-1)],
    ["c", () => held && goTo(after(index.pairs.get(held.pair) ?? [held], held))],
    ["m", nextFault],
    ["Escape", () => { hold(null); picker.focus({ preventScroll: true }); }],
  ]);
  byId("viewer").addEventListener("keydown", (event) => {
    if (event.target === picker || event.ctrlKey || event.metaKey || event.altKey) return;
    keys.get(event.key)?.();
  });
  // Unlike mouseover, this does not fire when the keyboard scrolls the text under a resting pointer.
  let pointed = null;
  rows.addEventListener("mousemove", ({ target }) => {
    if (target === pointed) return;
    pointed = target;
    const mention = mentionAt(target);
    light(mention ?? held, !mention && index.links.has(target) ? target : null);
  });
  rows.addEventListener("mouseleave", () => {
    pointed = null;
    light(held);
  });
  rows.addEventListener("focusin", ({ target }) => hold(mentionAt(target)));
  rows.addEventListener("click", ({ target }) => {
    mentionAt(target)?.pieces[0].focus({ preventScroll: true });
    hold(mentionAt(target));
  });
  picker.addEventListener("change", () => choose(picker.selectedIndex));
  byId("previous-document").addEventListener("click", () => choose(picker.selectedIndex - 1));
  byId("next-document").addEventListener("click", () => choose(picker.selectedIndex + 1));
  byId("previous-mention").addEventListener("click", () => alongChain(-1));
  byId("next-mention").addEventListener("click", () => alongChain(1));
  byId("next-fault").addEventListener("click", nextFault);
  byId("singletons").addEventListener("change", showSingletons);
  addEventListener("hashchange", followAddress);
  if (!followAddress()) open(0);
}

/** Browsers know the names of languages, which spares the package a list. */
function nameLanguages() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  for (const each of document.querySelectorAll(".language")) {
    try {
      each.textContent = names.of(each.textContent.replaceAll("_", "-"));
    } catch {
      // Not a BCP 47 tag: the code stays.
    }
  }
}

nameLanguages();
if (document.getElementById("viewer")) startViewer();
