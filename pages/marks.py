"""How did the class do? `figures/static/marking/desk.js` draws this page in each host."""

from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Mark homework",
    lede=(
        "Drop what your students handed in. Each is marked on their own numbers, and the marks "
        "come back as a spreadsheet."
    ),
    views=[
        View(
            "marks",
            "Mark homework",
            function="",
            question="How did the class do on a sheet?",
            words="marking, grading, grades, hand-ins, submissions, assignment, Moodle, Canvas",
        )
    ],
    experiments=[],
)
