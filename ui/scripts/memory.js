// What only the browser can keep: the chosen theme, and typing that has not been sent yet.

const FIELDS = ["kept", "text"].map((kind) => `[class*="st-key-${kind}-"]`).join()
const TYPED = `:is(${FIELDS}) :is(textarea, input[type=text]:not([role=combobox]))`

// Streamlit keeps a theme for each path, under the one at which the app was loaded.
function shareTheme() {
  const key = (href) => `stActiveTheme-${new URL(href).pathname}-v2`
  const theme = localStorage.getItem(key(performance.getEntriesByType("navigation")[0].name))
  for (const { href } of document.querySelectorAll(".sg-menu a")) {
    if (theme) localStorage.setItem(key(href), theme)
    else localStorage.removeItem(key(href))
  }
}

// Streamlit sends a text on Enter or on leaving its box. Back and a reload do neither.
function keepDrafts() {
  const key = (box) => `sg-draft ${box.closest(FIELDS).className.match(/st-key-\S+/)}`
  const on = (type, act) =>
    document.addEventListener(type, (e) => e.target.matches?.(TYPED) && act(e.target, e), true)
  const sent = (box) => box.isConnected && sessionStorage.removeItem(key(box))
  on("input", (box) => {
    try {
      sessionStorage.setItem(key(box), box.value)
    } catch {
      sent(box) // too long for the browser's storage
    }
  })
  on("focusout", (box) => setTimeout(sent, 0, box))
  on("keydown", (box, { key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (box.matches("input") || ctrlKey || metaKey)) sent(box)
  })

  const seen = new WeakSet()
  const restore = () => {
    for (const box of document.querySelectorAll(TYPED)) {
      const draft = seen.has(box) ? null : sessionStorage.getItem(key(box))
      seen.add(box)
      if (draft === null) continue
      // After the box has taken its value from the server; and as typing, which React notices.
      setTimeout(() => {
        box.focus()
        box.select()
        document.execCommand("insertText", false, draft)
      }, 100)
    }
  }
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true })
  restore()
}

export default function () {
  shareTheme() // a change of theme runs this again
  if (window.sensegraphRemembers) return
  window.sensegraphRemembers = true
  addEventListener("pagehide", shareTheme)
  keepDrafts()
}
