"""One problem on one sheet, with its parts by name."""

from making import made_set, marks_for

from exgen.templates.documents import Documents
from exgen.templates.plain import plain_lines


def words(blocks):
    return " ".join(" ".join(plain_lines(blocks, 10_000)).split())


class OneSheet:
    def __init__(self, family, given, **options):
        self.key = made_set({"family": family, "given": given, **options}).key
        self.parts = {part.name: part for part in self.key.sheets[0].problems[0].parts}
        ((text,),) = Documents(self.key).sheet_texts(self.key.sheets)
        self.statement, self.solution = words(text.statement), words(text.solution)

    def __getitem__(self, name):
        return list(self.parts[name].values)

    def marks(self, **answers):
        marks = marks_for(self.key, {self.parts[name].id: text for name, text in answers.items()})
        return {mark.name: mark for mark in marks.values() if mark.name in answers}

    def statuses(self, **answers):
        return [mark.status for mark in self.marks(**answers).values()]
