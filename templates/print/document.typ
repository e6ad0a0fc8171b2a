<# The look of every PDF: the page, the fonts, and the functions that the other templates call. #>
#set document(title: << title|string >>, date: none)
#set text(font: ("Libertinus Serif", <% for font in fonts %><< font|string >>, <% endfor %>), size: 11pt, lang: "<< language >>")
#set par(justify: true, spacing: 0.95em, leading: 0.6em)
#set list(indent: 0.3em, spacing: 0.6em)
#set math.mat(column-gap: 0.9em, row-gap: 0.35em)
#show math.equation: set text(size: 0.96em)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 18pt)
#show heading.where(level: 2): set text(size: 13pt)
#show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)

#let soft = luma(80)
#let aside(body) = text(size: 9.5pt, weight: "regular", fill: soft, body)
#let blank(width) = box(width: width, stroke: (bottom: 0.5pt), outset: (bottom: 2pt))

// The head looks up its text. Were it set anew for each student, Typst could reuse no layout.
#let head(who, code) = state("head").update((who, code))
#set page(
  paper: "<% if paper == "letter" %>us-<% endif %><< paper >>",
  margin: (x: 20mm, top: 26mm, bottom: 20mm),
  header: context {
    set text(size: 10pt)
    set par(justify: false)
    grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, ..state("head").final())
  },
  footer: context align(center, aside[
    << label("page") >> #counter(page).display() << label("page of") >> #counter(page).final().first()
  ]),
)

#let fitted(body) = layout(room => {
  let width = measure(body).width
  align(center, if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) })
})

#let side-by-side(pieces) = math.equation(block: true, pieces.map(piece => piece.body).join(h(22pt)))

// What may be too `wide` is measured, which is slow, and then wrapped or shrunk.
#let formulas(wide: false, ..pieces) = block(width: 100%, above: 1em, below: 1em, breakable: false, if wide {
  layout(room => {
    let (rows, used) = (((),), 0pt)
    for piece in pieces.pos() {
      let width = measure(piece).width
      if used > 0pt and used + width > room.width { rows.push(()); used = 0pt }
      rows.last().push(piece)
      used += width + 22pt
    }
    stack(spacing: 0.9em, ..rows.map(row => fitted(side-by-side(row))))
  })
} else {
  side-by-side(pieces.pos())
})

#let ruled(wide: false, caption, columns, ..cells) = block(width: 100%, above: 1.3em, below: 1.3em, breakable: false, {
  set par(justify: false)
  if caption != none { block(width: 100%, below: 0.7em, align(center, text(size: 10pt, caption))) }
  let cells = cells.pos()
  // Close rows let the table of Φ share a Letter page with its heading and note.
  let long = cells.len() > 20 * columns
  let body = table(
    columns: columns,
    inset: (x: 8pt, y: if long { 3.2pt } else { 6pt }),
    align: (x, _) => horizon + if x == 0 { start } else { center },
    stroke: (_, y) => (top: if y == 0 { 0.8pt } else if y == 1 { 0.5pt } else if long and calc.rem(y, 5) == 1 { 0.3pt + soft }),
    table.header(..cells.slice(0, columns)),
    ..cells.slice(columns),
    table.hline(stroke: 0.8pt),
  )
  if wide { fitted(body) } else { align(center, body) }
})

#let wrapped(cell) = block(width: 9.5em, cell)

// A fraction or a matrix in a table or an answer, at full size and with all the height that it needs.
#let tall(formula) = box(inset: (y: 3pt), $display(formula)$)

#let drawing(svg, caption) = block(width: 100%, above: 1.2em, breakable: false, align(center, {
  image(bytes(svg), width: 115mm)
  block(width: 85%, above: 0.5em, par(justify: false, text(size: 10pt, caption)))
}))

#let lead(body) = block(width: 100%, sticky: true, body)

#let step(body) = block(above: 1.3em, below: 0.7em, sticky: true, strong(body))

#let answer(body) = block(width: 100%, inset: 7pt, fill: luma(243), stroke: (left: 1.5pt), breakable: false, {
  set par(justify: false)
  body
})

#let prompt(id, body) = block(above: 0.8em, breakable: false, grid(columns: (2.4em, 1fr), id, body))

#let part(id, points, body) = block(sticky: true, breakable: false, above: 1.3em, {
  set par(justify: false)
  grid(columns: (2.4em, 1fr, auto), strong(id), body, pad(left: 1.2em, aside(points)))
})

// Room to work, which takes a share of what the page has left, and then the boxes.
#let reply(room, hint, boxes, sticky: false) = {
  block(height: room, spacing: 0pt, sticky: true)
  if room >= 1cm { v(room / 1cm * 1fr) }
  block(width: 100%, above: 0.6em, breakable: false, sticky: sticky, align(end, {
    set par(justify: false)
    grid(columns: 2, column-gutter: 0.8em, align: horizon, aside(hint), boxes)
  }))
}
#let cells(columns, rows, width) = grid(
  columns: (calc.min(width, 135mm / columns),) * columns, rows: (10mm,) * rows, stroke: 0.6pt, ..([],) * (columns * rows),
)
#let ticks(..options) = options.pos().map(option => box[
  #box(width: 4mm, height: 4mm, stroke: 0.6pt, baseline: 0.9mm)#h(0.45em)#option
]).join[#h(1.2em) ]

<< body >>
