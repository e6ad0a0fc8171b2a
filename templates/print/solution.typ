<# The worked solution of one sheet. #>
#head(
  [<< label("solution") >><% if sheet.name or sheet.student %> · #box[<< sheet.name or sheet.student >>]<% endif %>],
  [<< label("sheet") >> #text(size: 1.25em, raw(<< sheet.code|string >>))],
)
= << documents.title >>

<% for text in problems %>
== << label("problem", number=text.problem.number) ~ ". " ~ text.title >>

<< text.statement >>

<% for asked in text.questions %>
#prompt[(<< asked.question.id >>)][<< asked.prompt >>]
<% endfor %>

<< text.solution >>

<% endfor %>
