<# A student's sheet. #>
#head(
  [<< label("name") >>: <% if sheet.name %>#box(strong[<< sheet.name >>])<% else %>#blank(55mm)<% endif %>
  <% if sheet.student != sheet.name or not sheet.name %>
    #h(1em) #box[<< label("student id") >>: <% if sheet.student %><< sheet.student >><% else %>#blank(35mm)<% endif %>]
  <% endif %>],
  [<< label("sheet") >> #text(size: 1.25em, raw(<< sheet.code|string >>))],
)
= << documents.title >> #h(1fr) #box(aside[<< label("points", points=documents.max_points|points) >>])

<< documents.introduction >>

#block(width: 100%, inset: (y: 7pt), stroke: (y: 0.5pt), text(size: 10pt)[
<< documents.instructions >>

<< line("how to write") >>
])

<% for text in problems %>
<% if room(text.problem, text.problem.questions[0]) and not loop.first %>
#pagebreak(weak: true)
<% endif %>
== << label("problem", number=text.problem.number) ~ ". " ~ text.title >> #h(1fr) #box(aside[<< label("points", points=text.problem.max_points|points) >>])

<< text.statement >>

<% for asked in text.questions %>
<% set form = asked.question.form %>
<% set kind = box_kind(form) %>
#part[(<< asked.question.id >>)][<< label("points", points=asked.question.points|points) >>][<< asked.prompt >>]
#reply(<< room(text.problem, asked.question) >>cm, [<< line("write " ~ kind) >>],
<# A choice rests on the working before it, and is too short to stand alone on a page. #>
<% if not loop.last and loop.nextitem.question.form.kind == "choice" and kind != "choice" %>
  sticky: true,
<% endif %>
<% if kind == "choice" %>
  ticks(<% for option in options(text, asked.question) %>[<< option >>], <% endfor %>)
<% elif kind == "matrix" %>
  cells(<< form.size >>, << form.size >>, 18mm)
<% elif kind == "vector" %>
  cells(<< form.size >>, 1, 28mm)
<% elif kind == "number" %>
  cells(1, 1, 42mm)
<% else %>
  cells(1, 1, << 120 if kind == "function" else 84 >>mm)
<% endif %>
)

<% endfor %>
<% endfor %>
<% if documents.needs_phi %>
#pagebreak(weak: true)
== << label("phi heading") >>

<< documents.phi_table >>
<% endif %>
