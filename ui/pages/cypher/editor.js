// The query editor: a text area, which brings the keyboard, undo and screen readers, over a
// coloured copy of its text. Python decides what is suggested and what is marked.

const TOKEN = new RegExp([
  String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<string>'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?)`,
  String.raw`(?<parameter>\$[\p{L}\p{N}_]+)`,
  String.raw`(?<number>\d+(?:\.\d+)?)`,
  String.raw`(?<word>[\p{L}_][\p{L}\p{N}_]*|\x60[^\x60]*\x60)`,
  String.raw`(?<sign>\S)`,
].join("|"), "gu")
const CLOSING = { "(": ")", "[": "]", "{": "}" }
const LONGEST_COLOURED = 30000, DRAFT = "sensegraph-draft"

// Returns the tokens, each with its kind. A bracket has its partner, or else is "unmatched".
function tokens(text, keywords) {
  const found = [...text.matchAll(TOKEN)].map(({ 0: text, index, groups }) => (
    { text, start: index, end: index + text.length, kind: Object.keys(groups).find((name) => groups[name]) }
  ))
  const open = []
  found.forEach((token, at) => {
    const before = found[at - 1], after = found[at + 1]
    if (token.kind === "word") {
      const isValue = open.at(-1)?.text === "{" && ["{", ","].includes(found[at - 3]?.text)
      const continues = ["|", "&"].includes(before?.text) && found[at - 2]?.kind === "label" && before.end === token.start
      if (before?.text === ".") token.kind = "property"
      else if ((before?.text === ":" && !isValue) || continues) token.kind = "label"
      else if (keywords.has(token.text.toUpperCase()) && !(after?.text === "(" && after.start === token.end)) token.kind = "keyword"
      else if (after?.text === "(") token.kind = "function"
    } else if (token.kind === "sign" && "()[]{}".includes(token.text)) {
      token.kind = "unmatched"
      if (CLOSING[token.text]) open.push(token)
      else if (CLOSING[open.at(-1)?.text] === token.text) {
        token.partner = open.pop()
        token.partner.partner = token
        token.kind = token.partner.kind = "sign"
      }
    }
  })
  return found
}

// Python counts lines and characters from 1, where the browser counts UTF-16 units.
function offset(text, { line, column }) {
  const lines = text.split("\n")
  const start = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")
  return [...lines.slice(0, line - 1), start].join("\n").length
}

function mount(root) {
  const [area, copy, list, says, parameters, form] = [
    "textarea", "pre", "[role=listbox]", ".says", ".bar > input", "form",
  ].map((selector) => root.querySelector(selector))
  const keywords = new Set(root.data.keywords)
  const typed = () => ({ text: area.value, parameters: parameters.value })
  let checked = { marks: [] }, offers = [], offeredFor, chosen = -1, question = 0, timer, isInserting

  const ask = async (wanted, body) => {
    const query = new URLSearchParams({ for: wanted, graph: root.data.graph })
    try {
      return await (await fetch(`${root.data.route}?${query}`, { method: "POST", body })).json()
    } catch {
      return []  // the server is gone, and the page says so
    }
  }

  const paint = () => {
    const text = area.value, caret = area.selectionStart, error = window.sensegraphError
    const marks = checked.text === text ? [...checked.marks] : []
    if (error?.text.replace(/\r\n?/g, "\n") === text) marks.unshift(error.mark)
    const all = text.length > LONGEST_COLOURED ? [] : tokens(text, keywords)
    for (const mark of marks) {
      const at = offset(text, mark), token = all.find(({ end }) => end > at) ?? all.at(-1)
      if (token) token.mark ??= mark
    }
    const isFocused = document.activeElement === area
    const bracket = isFocused && all.findLast((it) => it.partner && it.start <= caret && caret <= it.end)
    let done = 0
    const parts = all.flatMap((token) => {
      const paired = bracket && (token === bracket || token === bracket.partner)
      const className = `${token.kind} ${token.mark?.kind ?? ""} ${paired ? "paired" : ""}`
      const gap = text.slice(done, token.start)
      done = token.end
      return [gap, element("span", { className }, token.text)]
    })
    copy.replaceChildren(...parts, `${text.slice(done)}\n`)
    // What the last run has met is shown with its result. This is for text that was typed since.
    const shown = all.find((it) => it.mark && it.start <= caret && caret <= it.end)?.mark ?? marks[0]
    const message = root.notice ?? (text === root.base?.text || !list.hidden ? "" : shown?.says ?? "")
    if (says.textContent !== message) says.textContent = message
    area.ariaInvalid = marks.some(({ kind }) => kind === "error")
  }

  const check = () => {
    clearTimeout(timer)
    const text = area.value
    timer = setTimeout(async () => {
      checked = { text, marks: await ask("marks", text) }
      paint()
    }, 400)
  }

  const close = () => {
    question += 1
    list.hidden = true
    area.removeAttribute("aria-activedescendant")
  }
  const choose = (at) => {
    chosen = at
    ;[...list.children].forEach((option, n) => { option.ariaSelected = n === at })
    if (at < 0) return area.removeAttribute("aria-activedescendant")
    area.setAttribute("aria-activedescendant", list.children[at].id)
    list.children[at].scrollIntoView({ block: "nearest" })
  }
  // Returns where a character of the text is on the screen.
  const placeOf = (at) => {
    const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT), range = new Range()
    while (walker.nextNode() && at >= walker.currentNode.length) at -= walker.currentNode.length
    range.setStart(walker.currentNode, at)
    range.setEnd(walker.currentNode, at + 1)
    return range.getClientRects()[0] ?? area.getBoundingClientRect()
  }
  const suggest = async () => {
    const mine = ++question, before = area.value.slice(0, area.selectionStart)
    const answer = await ask("offers", before)
    if (mine !== question) return
    offers = answer
    offeredFor = before
    // What is typed in full needs no list, which would keep Tab from moving on.
    if (offers.every(({ text, typed }) => text === typed)) return close()
    list.replaceChildren(...offers.map(({ name, kind, about }, at) => element(
      "div", { role: "option", id: `cypher-offer-${at}`, onclick: () => take(offers[at]) },
      element("b", { className: kind }, name), element("span", {}, about), element("small", {}, kind),
    )))
    list.hidden = false
    list.scrollTop = 0
    list.dataset.typed = offers[0].typed
    const frame = root.getBoundingClientRect(), place = placeOf(before.length - offers[0].typed.length)
    list.style.top = `${place.bottom - frame.top + 4}px`
    list.style.left = `${Math.max(0, Math.min(place.left - frame.left - 12, frame.width - list.offsetWidth))}px`
    choose(-1)
  }

  // Unlike setting the value, this is a step that Ctrl+Z takes back.
  const insert = (text, start = area.selectionStart, end = area.selectionEnd) => {
    area.focus()
    area.setSelectionRange(start, end)
    isInserting = true
    document.execCommand("insertText", false, text)
    isInserting = false
  }
  const take = ({ text, typed, kind }) => {
    if (offeredFor !== area.value.slice(0, area.selectionStart)) return
    const rest = kind === "id" ? new RegExp(`^[^\\s,)\\]}'"]*${text[0]}`) : /^[\p{L}\p{N}_]*/u
    const replaced = area.value.slice(area.selectionStart).match(rest)?.[0] ?? ""
    insert(text, offeredFor.length - typed.length, offeredFor.length + replaced.length)
  }
  // A block goes on lines of its own: after the caret's line, or before it if that is the RETURN.
  const insertBlock = (block) => {
    const text = area.value, start = text.slice(0, area.selectionStart).lastIndexOf("\n") + 1
    const end = `${text}\n`.indexOf("\n", area.selectionStart)
    const last = tokens(text, keywords).findLast((it) => it.kind === "keyword" && /^return$/i.test(it.text))
    const isFinal = last && !/^\s*}/m.test(text.slice(last.end))
    const at = isFinal && (last.start < end || !root.wasFocused) ? last.start : end
    const lead = at === start || text[at - 1] === "\n" ? "" : "\n"
    insert(`${lead}${block}${at === end ? "" : "\n"}`, at, at)
  }

  const keepDraft = () => {
    root.notice = null
    try {
      sessionStorage.setItem(DRAFT, JSON.stringify({ ...typed(), base: root.base }))
    } catch {
      root.notice = "This browser has no room to keep this text until it is run."
    }
  }
  const run = () => {
    close()
    root.sent = typed()
    remember({ ...typed(), long: same(typed(), root.base) ? root.data.long : null })
    root.send("run", typed())
  }
  root.fill = (query) => {
    area.value = query.text
    parameters.value = query.parameters
    close()
    keepDraft()
    paint()
    check()
  }
  Object.assign(root, { paint, typed, keepDraft })

  area.oninput = ({ inputType, isComposing }) => {
    keepDraft()
    const isWord = /[\p{L}\p{N}_:.|'"%]$/u.test(area.value.slice(0, area.selectionStart))
    const goesOn = !list.hidden && (isWord || offers[0].kind === "id")
    if (!isInserting && !isComposing && (goesOn || (isWord && inputType === "insertText"))) suggest()
    else close()
    paint()
    check()
  }
  parameters.oninput = keepDraft
  area.onfocus = () => { root.wasFocused = true }
  area.onblur = area.onpointerdown = () => { close(); paint() }
  area.onkeyup = area.onpointerup = ({ key }) => (!key || /^(Arrow|Home|End|Page|Tab|Escape)/.test(key)) && paint()
  list.onmousedown = (event) => event.preventDefault()  // or the text would lose the focus
  area.onkeydown = (event) => {
    const { key, ctrlKey, metaKey, shiftKey } = event, step = { ArrowDown: 1, ArrowUp: -1 }[key]
    const isOpen = !list.hidden && !shiftKey
    if (event.isComposing || (key === "Enter" && (ctrlKey || metaKey))) return
    if (key === " " && ctrlKey) suggest()
    else if (isOpen && step) choose((Math.max(chosen, step > 0 ? -1 : 0) + step + offers.length) % offers.length)
    else if (isOpen && (key === "Tab" || (key === "Enter" && chosen >= 0))) take(offers[Math.max(chosen, 0)])
    else if (key === "Enter") insert(`\n${area.value.slice(0, area.selectionStart).split("\n").at(-1).match(/^[ \t]*/)[0]}`)
    else return /^(Arrow|Home|End|Page|Escape)/.test(key) ? close() : undefined
    event.preventDefault()
  }
  root.onkeydown = ({ key, ctrlKey, metaKey, target }) => {
    if (key === "Enter" && (ctrlKey || metaKey || target === parameters)) run()
  }
  root.querySelector(".run").onclick = run
  for (const button of root.querySelectorAll("[data-block]")) {
    button.onclick = () => {
      button.parentElement.hidePopover()
      insertBlock(root.data.blocks[button.dataset.block])
    }
  }
  for (const popover of root.querySelectorAll("[popover]")) {
    popover.onbeforetoggle = () => {
      const { bottom, right } = popover.previousElementSibling.getBoundingClientRect()
      popover.style.inset = `${bottom + 4}px ${innerWidth - right}px auto auto`
    }
  }
  form.onsubmit = (event) => {
    event.preventDefault()
    const name = form[0].value.trim()
    if (!name) return
    root.notice = save(typed(), name) ? `Saved as “${name}”.` : NO_ROOM
    form.hidePopover()
    form.reset()
    paint()
  }
}

// Shows the query of a new address, or what was being typed over it when the page was left.
function follow(root, { asked, long, is_own }) {
  let draft
  try {
    draft = JSON.parse(sessionStorage.getItem(DRAFT))
  } catch {
    draft = null
  }
  root.base = asked
  const wasSent = same(root.sent, asked)  // then typing may have gone on
  root.sent = null
  const goesOn = wasSent || same(draft?.base, asked)
  if (draft && !goesOn) keepUnrun(draft, draft.base)
  if (is_own) remember({ ...asked, long })
  if (wasSent) root.keepDraft()
  else root.fill(goesOn ? draft : asked)
}

function keepUnrun({ text, parameters }, base) {
  const isKnown = [base, ...stored("history")].some((entry) => same(entry, { text, parameters }))
  if (!isKnown) remember({ text, parameters, unrun: true })
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = Object.assign(parentElement.querySelector(".sg"), { data, send: setTriggerValue })
  if (!root.firstChild) {
    root.innerHTML = data.markup
    mount(root)
  }
  if (!data.asked && root.sought !== data.long) {
    const entry = stored("history").find(({ long }) => long === data.long)
    root.sought = data.long
    if (entry) setTriggerValue("restore", entry)
    else root.notice = "This address stands for a long query, which is not in this browser's history."
  } else if (data.asked && !same(root.base, data.asked)) follow(root, data)
  root.paint()

  root.listening?.abort()
  const listening = root.listening = new AbortController(), options = { signal: listening.signal }
  addEventListener("sensegraph-error", root.paint, options)
  addEventListener("sensegraph-open", ({ detail }) => {
    keepUnrun(root.typed(), root.base)
    root.fill(detail)
  }, options)
  return () => listening.abort()
}
