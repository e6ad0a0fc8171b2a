<# Every sheet's answers, for marking on paper. #>
#set page(columns: 2)
#set text(size: 9pt)
#set par(justify: false, leading: 0.5em, spacing: 0.5em, hanging-indent: 2em)
#let entry(code, who, lines) = block(width: 100%, above: 0.8em, inset: (top: 5pt), stroke: (top: 0.4pt), breakable: false, {
  par[#text(size: 1.15em, raw(code)) #h(0.6em) #box(who)]
  lines
})
#let id(id) = box(width: 2em, id)
#head([<< label("answer key") >>], [<< documents.title >>])
#place(top, float: true, scope: "parent", par(hanging-indent: 0pt)[
<< line("how to mark") >> \
<% for wording in documents.problems %><% for question in wording.problem.questions %>
#box[(<< question.id >>) << label("points", points=question.points|points) >>#h(0.8em)]
<% endfor %><% endfor %>
])

<% for sheet, lines in entries %>
#entry(<< sheet.code|string >>)[<< [sheet.name, sheet.student]|select|unique|join(" · ") >>][
<% for id, answer in lines %>
#id[<< id >>]<< answer >>

<% endfor %>
]
<% endfor %>
