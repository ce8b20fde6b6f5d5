// Once a page: links that do not reload, and tips on hover.

export default function () {
  // Popovers lie outside the app's element, and need its theme too. A change of theme reruns this.
  document.body.style.colorScheme = getComputedStyle(document.querySelector(".stApp")).colorScheme
  if (window.sensegraph) return
  // Streamlit reruns on popstate, so the address is the one place where a view is kept.
  const go = (href) => {
    if (new URL(href, location).href === location.href) return
    history.pushState({}, "", href)
    dispatchEvent(new PopStateEvent("popstate"))
  }
  window.sensegraph = { go }

  const tip = Object.assign(document.createElement("div"), { className: "sg-tip", hidden: true })
  tip.setAttribute("role", "tooltip")
  document.body.append(tip)
  document.addEventListener("pointerover", ({ target }) => {
    const owner = target.closest("[data-tip]")
    tip.hidden = !owner
    if (!owner) return
    tip.textContent = owner.dataset.tip
    const box = owner.getBoundingClientRect()
    const left = Math.min(box.left, innerWidth - tip.offsetWidth - 8)
    const below = box.bottom + tip.offsetHeight + 12 < innerHeight
    tip.style.left = `${Math.max(8, left)}px`
    tip.style.top = `${Math.max(8, below ? box.bottom + 6 : box.top - tip.offsetHeight - 6)}px`
  })

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-view]")
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    tip.hidden = true
    go(link.getAttribute("href"))
  })
}
