
// The filters, the list of files, and the ways to move from mutant to mutant.

class Explorer {
  constructor() {
    this.form = byId("filters");
    // Weakest file first, and from top to bottom within each.
    const rank = new Map(summary.byFile.map((file, at) => [file.name, at]));
    const order = (a, b) =>
      rank.get(a.file) - rank.get(b.file) || a.start.line - b.start.line || a.start.column - b.start.column;
    this.all = [...mutants].sort(order);
    this.drawFilters();
    this.form.oninput = () => this.refresh();
    this.form.onsubmit = (event) => event.preventDefault();
    byId("show-all").onclick = () => this.filter({}, Object.keys(STATUSES));
    document.onkeydown = (event) => this.onKey(event);
    window.onhashchange = () => this.followLink();
    byId("explorer").hidden = false;
    this.filter({});
  }

  drawFilters() {
    const byStatus = groupBy(mutants, (mutant) => mutant.status);
    for (const [status, { label, tone }] of Object.entries(STATUSES)) {
      if (!byStatus.has(status)) continue;
      const box = el("input", { type: "checkbox", name: "status", value: status });
      const count = el("b", number(byStatus.get(status).length));
      byId("statuses").append(el(`label.toggle.${tone}`, box, sign(status), label, " ", count));
    }
    const choices = [
      ["operator", "All operators", summary.byOperator],
      ["api", "All APIs", summary.byApi],
      ["category", "All categories", summary.byCategory],
      ["set", "All sets", summary.bySet],
    ];
    for (const [name, all, groups] of choices) {
      const options = groups.filter((it) => it.total > 0).map((it) => el("option", { value: it.name }, it.name));
      fill(this.form.elements[name], el("option", { value: "" }, all), options);
    }
  }

  /** Sets every filter. With no statuses given, it shows the undetected mutants, or all if none is. */
  filter(choices, statuses) {
    for (const name of ["operator", "api", "category", "set", "text"]) this.form.elements[name].value = choices[name] ?? "";
    const chosen = this.chosen().filter((it) => !choices.file || it.file === choices.file);
    statuses ??= chosen.some((it) => UNDETECTED.includes(it.status)) ? UNDETECTED : Object.keys(STATUSES);
    for (const box of byId("statuses").elements) box.checked = statuses.includes(box.value);
    this.file = choices.file;
    this.refresh();
  }

  /** As `filter`, and takes the reader there. */
  jumpTo(choices) {
    this.filter(choices);
    byId("explorer").scrollIntoView();
    byId("files").querySelector("[aria-current]")?.focus({ preventScroll: true });
  }

  /** The mutants that pass every filter but that by status. */
  chosen() {
    const { operator, api, category, set, text } = Object.fromEntries(new FormData(this.form));
    const needle = text.trim().toLowerCase();
    return this.all.filter(
      (it) =>
        (!operator || it.operator === operator) &&
        (!api || it.api === api) &&
        (!category || operators.get(it.operator).category === category) &&
        (!set || operators.get(it.operator).set === set) &&
        (!needle || [it.file, it.id, it.description].some((part) => part.toLowerCase().includes(needle))),
    );
  }

  refresh() {
    const statuses = new FormData(this.form).getAll("status");
    this.shown = this.chosen().filter((mutant) => statuses.includes(mutant.status));
    this.byFile = groupBy(this.shown, (mutant) => mutant.file);
    this.current = null;
    byId("shown").value = `${number(this.shown.length)} of ${counted(mutants.length, "mutant")}`;
    this.fileButtons = new Map();
    for (const [path, some] of this.byFile) {
      const content = [el("span.name", fileName(path)), el("span.count", number(some.length))];
      this.fileButtons.set(path, button(".file", () => this.showFile(path), content));
      this.fileButtons.get(path).title = path;
    }
    fill(byId("files"), [...this.fileButtons.values()]).hidden = this.shown.length === 0;
    this.showFile(this.byFile.has(this.file) ? this.file : this.shown[0]?.file);
  }

  showFile(path, page = 0) {
    this.fileButtons.get(this.file)?.removeAttribute("aria-current");
    this.file = path;
    this.view = null;
    if (path === undefined) return fill(byId("source"), el("p.empty", "No mutant matches these filters."));
    this.fileButtons.get(path).setAttribute("aria-current", true);
    const some = this.byFile.get(path);
    const toggle = (mutant) => (this.view.opened?.mutant === mutant ? this.close() : this.open(mutant));
    this.view = new SourceView(path, some, page, toggle);
    const stepper = (by, arrow, word) =>
      el("button", { type: "button", "aria-label": word, onclick: () => this.step(by) }, arrow, el("span.word", ` ${word}`));
    const head = el(
      "div.source-head",
      el("h3", el("span.folder", folderName(path)), fileName(path)),
      stepper(-1, "↑", "Previous"),
      stepper(1, "↓", "Next"),
    );
    const later = some.length - (page + 1) * PAGE_SIZE;
    const pager = (at, text) => button(".fold.pager", () => this.open(some[at]), text);
    fill(
      byId("source"),
      head,
      page > 0 && pager(page * PAGE_SIZE - 1, `${counted(page * PAGE_SIZE, "earlier mutant")} in this file`),
      this.view.node,
      later > 0 && pager((page + 1) * PAGE_SIZE, `${counted(later, "more mutant")} in this file`),
    );
    if (byId("source").getBoundingClientRect().top < 0) byId("source").scrollIntoView();
  }

  open(mutant) {
    const page = Math.floor(this.byFile.get(mutant.file).indexOf(mutant) / PAGE_SIZE);
    if (mutant.file !== this.file || page !== this.view.page) this.showFile(mutant.file, page);
    this.current = mutant;
    this.view.open(mutant);
    history.replaceState(null, "", `#${new URLSearchParams({ mutant: mutant.id })}`);
  }

  close() {
    this.view?.close();
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  step(by) {
    if (this.shown.length === 0) return;
    const here = this.current?.file === this.file ? this.shown.indexOf(this.current) : null;
    const at = here === null ? this.shown.indexOf(this.byFile.get(this.file)[0]) + Math.min(by, 0) : here + by;
    this.open(this.shown.at(at % this.shown.length));
  }

  followLink() {
    const id = new URLSearchParams(location.hash.slice(1)).get("mutant");
    const mutant = mutants.find((it) => it.id === id);
    if (!mutant) return;
    if (!this.shown.includes(mutant)) this.filter({}, Object.keys(STATUSES));
    this.open(mutant);
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    const whileTyping = { Enter: () => this.step(1) };
    const elsewhere = {
      n: () => this.step(1),
      p: () => this.step(-1),
      "/": () => this.form.elements.text.focus(),
      Escape: () => this.close(),
    };
    const actions = event.target.name === "text" ? whileTyping : elsewhere;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
}
