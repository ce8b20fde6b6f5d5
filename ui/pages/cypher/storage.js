// The visitor's past and saved queries, which never leave the browser. Each script starts with this.

const MOST_PAST = 200
const element = (name, properties, ...children) => {
  const made = Object.assign(document.createElement(name), properties)
  made.append(...children)
  return made
}
const same = (a, b) => a?.text === b?.text && a?.parameters === b?.parameters

// The lists are "history" and "saved", newest first. An entry has text, parameters and time,
// perhaps a name, and `long` if an address stands for it.
function stored(list) {
  try {
    return JSON.parse(localStorage.getItem(`sensegraph-${list}`)) ?? []
  } catch {
    return []
  }
}

// Returns whether it was stored. When the browser has no room, the oldest of the history go.
function store(list, entries) {
  const write = (name, value) => localStorage.setItem(`sensegraph-${name}`, JSON.stringify(value))
  if (JSON.stringify(entries[0] ?? "").length > 2e6) return false
  for (let past = list === "history" ? entries : stored("history"); ; past = past.slice(0, past.length >> 1)) {
    try {
      write("history", past)
      if (list === "saved") write(list, entries)
      dispatchEvent(new Event("sensegraph-stored"))
      return true
    } catch {
      if (!past.length) return false
    }
  }
}

function remember(query) {
  if (!query.text.trim()) return
  const others = stored("history").filter((entry) => !same(entry, query))
  store("history", [{ ...query, time: Date.now() }, ...others].slice(0, MOST_PAST))
}

// Saving under a name that is taken replaces that query, which moves to the history.
function save({ text, parameters }, name, formerName) {
  const replaced = stored("saved").find((entry) => entry.name === name)
  const others = stored("saved").filter((entry) => entry.name !== name && entry.name !== formerName)
  const done = store("saved", [{ text, parameters, name, time: Date.now() }, ...others])
  if (done && replaced && !same(replaced, { text, parameters })) remember(replaced)
  return done
}

const NO_ROOM = "This browser has no room to save it. Delete some saved queries."
