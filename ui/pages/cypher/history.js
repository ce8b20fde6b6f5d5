// A list of past or saved queries, which can be searched, run, named and deleted.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".sg"), list = data.saved ? "saved" : "history"
  if (!root.firstChild) {
    root.classList.add("sg-queries")
    root.innerHTML = data.markup
    root.append(element("div", { className: "sg-reference sg-scroll" }))
  }
  const [search, rows] = root.children
  const without = (gone) => stored(list).filter((entry) => !(same(entry, gone) && entry.name === gone.name))
  const button = (text, onclick) => element("button", { onclick }, text)

  const rename = (entry, tools) => {
    const name = element("input", { value: entry.name ?? "", ariaLabel: "New name", placeholder: "A name" })
    name.onkeydown = ({ key }) => {
      if (key === "Enter" && name.value.trim()) {
        if (!save(entry, name.value.trim(), entry.name)) return tools.append(NO_ROOM)
      } else if (key === "Escape") draw()
      else return
      search.focus()
    }
    tools.replaceChildren(name)
    name.select()
  }
  const remove = (entry) => {
    root.deleted = [entry]
    store(list, without(entry))
    rows.querySelector("button").focus()  // which is Undo
  }
  const row = (entry, saved) => {
    const { text, parameters, time } = entry
    const name = data.saved ? entry.name : saved.find((other) => same(other, entry))?.name ?? entry.name
    const code = element("code", {}, `${text} ${parameters}`.replace(/\s+/g, " ").slice(0, 160))
    const link = element("a", { href: "#" }, ...(name ? [element("strong", {}, name)] : []), code)
    link.onclick = (event) => {
      event.preventDefault()
      dispatchEvent(new CustomEvent("sensegraph-open", { detail: { text, parameters } }))
      setTriggerValue("run", { text, parameters })
    }
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
    const tools = element("p", {}, element("span", {}, entry.unrun ? "Not run" : when))
    tools.append(
      button(data.saved ? "Rename" : "Name", () => rename(data.saved ? entry : { text, parameters }, tools)),
      button("Delete", () => remove(entry)),
    )
    return element("div", {}, link, tools)
  }
  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/), all = stored(list), saved = stored("saved")
    const found = all.filter(({ name = "", text, parameters }) => {
      const whole = `${name} ${text} ${parameters}`.toLowerCase()
      return words.every((word) => whole.includes(word))
    })
    const notes = []
    if (root.deleted) {
      notes.push(element("p", {}, element("span", {}, "Deleted."), button("Undo", () => {
        const entries = [...stored(list), ...root.deleted].sort((a, b) => b.time - a.time)
        root.deleted = null
        store(list, entries)
        search.focus()
      })))
    }
    const empty = data.saved ? "Queries that you save are kept in this browser." : "Queries that you run are kept in this browser."
    if (!found.length) notes.push(element("p", {}, all.length ? "No query holds these words." : empty))
    rows.replaceChildren(...notes.map((note) => element("div", {}, note)), ...found.map((entry) => row(entry, saved)))
  }
  search.oninput = draw
  if (!rows.firstChild) draw()
  const listening = new AbortController()
  root.listening?.abort()
  root.listening = listening
  // Another tab of the browser sends "storage".
  for (const event of ["sensegraph-stored", "storage"]) addEventListener(event, draw, { signal: listening.signal })
  return () => listening.abort()
}
