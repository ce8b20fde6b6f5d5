// Shows markup from Python, with pictures that pan, zoom and save, and lists that keep their place.

const cameras = new Map(), scrolls = new Map()
const boxOf = (text) => text.split(" ").map(Number)
const MARGIN = 14, READABLE = 0.88

function savePng(picture) {
  const [x, y, width, height] = boxOf(picture.dataset.box)
  const scale = Math.min(2, 8000 / Math.max(width, height))
  const canvas = document.createElement("canvas")
  canvas.width = (width + 2 * MARGIN) * scale
  canvas.height = (height + 2 * MARGIN) * scale
  const pen = canvas.getContext("2d"), scene = picture.querySelector("svg > g")
  pen.fillStyle = getComputedStyle(picture).backgroundColor
  pen.fillRect(0, 0, canvas.width, canvas.height)
  // Drawn shape by shape: an SVG that is loaded as an image loses the page's fonts and colours.
  for (const shape of scene.querySelectorAll("path, text")) {
    const style = getComputedStyle(shape), m = scene.getCTM().inverse().multiply(shape.getCTM())
    pen.setTransform(scale, 0, 0, scale, (MARGIN - x) * scale, (MARGIN - y) * scale)
    pen.transform(m.a, m.b, m.c, m.d, m.e, m.f)
    Object.assign(pen, {
      fillStyle: style.fill, strokeStyle: style.stroke, globalAlpha: style.opacity,
      lineWidth: parseFloat(style.strokeWidth),
      textAlign: style.textAnchor.replace("middle", "center"),
      font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
    })
    pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g) ?? [])
    if (shape.tagName === "text") {
      pen.fillText(shape.textContent, shape.getAttribute("x"), shape.getAttribute("y"))
    } else {
      const path = new Path2D(shape.getAttribute("d"))
      if (style.fill !== "none") pen.fill(path)
      if (style.stroke !== "none") pen.stroke(path)
    }
  }
  const download = `${picture.dataset.name}.png`
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download }).click()
}

function mountPicture(picture) {
  const scene = picture.querySelector("svg > g"), { dataset } = picture
  const [x, y, width, height] = boxOf(dataset.box)
  let camera = cameras.get(dataset.scene)
  const place = (glide) => {
    scene.style.transition = glide ? "transform .25s" : "none"
    scene.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.k})`
    cameras.set(dataset.scene, camera)
  }
  const room = () => [picture.clientWidth, picture.clientHeight]
  const centre = ([x, y, width, height]) => {
    camera.x = room()[0] / 2 - (x + width / 2) * camera.k
    camera.y = room()[1] / 2 - (y + height / 2) * camera.k
  }
  const fit = (least) => {
    const k = Math.min((room()[0] - 2 * MARGIN) / width, (room()[1] - 2 * MARGIN) / height)
    camera = { k: Math.max(least, Math.min(k, 1.15)), room: `${room()}`, aim: dataset.aim }
    centre([x, y, width, height])
  }
  const shift = (start, size, limit) =>
    Math.max(MARGIN - start, Math.min(0, limit - MARGIN - start - size))
  const reveal = () => {
    const [x, y, width, height] = boxOf(dataset.reveal).map((length) => length * camera.k)
    camera.x += shift(camera.x + x, width, room()[0])
    camera.y += shift(camera.y + y, height, room()[1])
  }
  const zoom = (factor, [atX, atY]) => {
    const k = Math.max(0.1, Math.min(3, camera.k * factor))
    camera.x = atX - (atX - camera.x) * k / camera.k
    camera.y = atY - (atY - camera.y) * k / camera.k
    camera.k = k
  }
  const settle = () => {
    if (!picture.clientWidth || camera?.room === `${room()}`) return
    fit(READABLE)
    reveal()
    place()
  }
  if (camera) place()
  if (camera && dataset.aim && camera.aim !== dataset.aim) {
    scene.getBoundingClientRect()  // so that the glide starts from the old place
    if (dataset.centre) centre(boxOf(dataset.centre))
    reveal()
    place(true)
  }
  if (camera) camera.aim = dataset.aim
  settle()
  new ResizeObserver(settle).observe(picture)

  let dragged = 0
  picture.onpointerdown = () => { dragged = 0 }
  picture.ondragstart = (event) => event.preventDefault()
  picture.onpointermove = ({ buttons, movementX, movementY }) => {
    if (buttons !== 1) return
    dragged += Math.abs(movementX) + Math.abs(movementY)
    camera.x += movementX
    camera.y += movementY
    place()
  }
  picture.onwheel = (event) => {
    const corner = picture.getBoundingClientRect()
    const hidden = event.deltaY < 0 ? -(camera.y + y * camera.k) + MARGIN
      : camera.y + (y + height) * camera.k + MARGIN - room()[1]
    if (event.ctrlKey || event.metaKey) {
      zoom(Math.exp(-event.deltaY / 400), [event.x - corner.x, event.y - corner.y])
    } else if (hidden > 1 || event.deltaX) {
      camera.x -= event.deltaX
      camera.y -= Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), Math.max(hidden, 0))
    } else return
    event.preventDefault()
    place()
  }
  picture.onclick = (event) => {
    const tool = event.target.dataset.tool, middle = room().map((length) => length / 2)
    if (tool === "png") savePng(picture)
    else if (tool === "fit") fit(0.1)
    else if (tool) zoom(tool === "in" ? 1.25 : 0.8, middle)
    else if (dragged > 5 && event.detail) {
      event.preventDefault()
      event.stopPropagation()
    }
    place(tool)
  }
}

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".sg")
  if (root.shown === data.html) return
  // An element with data-focus hands the focus on to its successor, or else to the first such.
  const focus = root.contains(document.activeElement) && document.activeElement.dataset.focus
  root.innerHTML = root.shown = data.html
  const heirs = focus ? [...root.querySelectorAll("[data-focus]")] : []
  ;(heirs.find((heir) => heir.dataset.focus === focus) ?? heirs[0])?.focus({ preventScroll: true })
  root.querySelectorAll(".sg-picture").forEach(mountPicture)
  for (const list of root.querySelectorAll("[data-scroll]")) {
    list.scrollTop = scrolls.get(list.dataset.scroll) ?? 0
    list.onscroll = () => scrolls.set(list.dataset.scroll, list.scrollTop)
    const chosen = list.querySelector("[aria-current]")?.getBoundingClientRect()
    const frame = list.getBoundingClientRect()
    if (chosen && (chosen.bottom < frame.top || chosen.top > frame.bottom - 40)) {
      list.scrollTop += chosen.top - frame.top - 60
    }
  }
}
