"""The names of the files that grading reads and writes."""

OVERRIDES_FILE = "overrides.csv"
GRADES_FOLDER = "grades"
FEEDBACK_FOLDER = "feedback"
GRADEBOOK_FOLDER = "gradebook"
RECORD_FILE = "exgen-record.json"
MARKS_FILE = "marks.csv"
TOTALS_FILE = "totals.csv"
REVIEW_FILE = "review.csv"
WORKBOOK_FILE = "totals.xlsx"
REPORT_FILE = "report.html"
RESULT_FILES = (MARKS_FILE, TOTALS_FILE, REVIEW_FILE, WORKBOOK_FILE, REPORT_FILE)
