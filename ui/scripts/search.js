// The search box: it sends what is typed to Python, and writes the chosen term into the address.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".sg")
  if (!root.firstChild) root.innerHTML = data.box
  const input = root.querySelector("input"), list = root.querySelector("[role=listbox]")
  if (root.term !== data.term && !root.typing) input.value = data.term
  root.term = data.term
  input.setAttribute("aria-controls", list.id = `options-${data.parameter}`)
  list.ariaLabel = "Suggestions"
  const open = (isOpen) => {
    list.hidden = !isOpen
    input.ariaExpanded = isOpen
  }
  if (root.typing && data.typed === input.value && list.dataset.typed !== data.typed) {
    list.innerHTML = data.options
    list.dataset.typed = data.typed
    open(Boolean(data.options))
  }

  const stop = () => {
    clearTimeout(root.timer)
    root.typing = false
    delete list.dataset.typed
    open(false)
  }
  const commit = (term, parameter = data.parameter) => {
    stop()
    if (!term.trim()) return
    input.value = term
    const url = new URL(location)
    for (const name of data.resets) url.searchParams.delete(name)
    url.searchParams.set(parameter, term.trim())
    window.sensegraph.go(url.href)
  }
  // Back and Forward leave what was typed behind. Unlike those, `go` sends an untrusted event.
  removeEventListener("popstate", root.onHistory)
  addEventListener("popstate", root.onHistory = ({ isTrusted }) => {
    if (!isTrusted) return
    stop()
    input.value = root.term
  })
  const pick = ({ dataset }) => commit(dataset.term, dataset.parameter)
  input.onfocus = () => input.select()
  input.oninput = () => {
    root.typing = true
    clearTimeout(root.timer)
    root.timer = setTimeout(() => setTriggerValue("typed", input.value), 30)
  }
  input.onblur = () => (root.typing && data.on_leaving ? commit(input.value) : stop())
  input.onkeydown = (event) => {
    const options = list.hidden ? [] : [...list.querySelectorAll("[role=option]")]
    const at = options.findIndex((option) => option.ariaSelected === "true")
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (event.isComposing) return
    if (event.key === "Enter") at < 0 ? commit(input.value) : pick(options[at])
    if (event.key === "Escape") open(false)
    if (step) {
      event.preventDefault()
      const next = at < 0 && step < 0 ? options.at(-1) : options[at + step]
      options.forEach((option) => { option.ariaSelected = option === next })
    }
  }
  list.onmousedown = (event) => {
    event.preventDefault()  // or the box would lose the focus first
    const option = event.target.closest("[role=option]")
    if (option) pick(option)
  }
}
