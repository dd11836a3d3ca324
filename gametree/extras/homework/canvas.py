"""A Canvas quiz as a QTI 1.2 zip. Each thing asked is a group, from which Canvas draws one."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gametree.exercises.base import digest
from gametree.extras.homework.assignment_file import Assignment, Part
from gametree.extras.homework.gaps import Gap, GapQuestion, as_html, image_of, paragraph_of, task_of
from gametree.files import to_zip

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_META = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_BLANKS = "fill_in_multiple_blanks_question"
# The type of a question that has one gap. One with several has blanks.
_TYPES = {
    "one": "multiple_choice_question",
    "many": "multiple_answers_question",
    "number": "numerical_question",
    "text": _BLANKS,
}


def to_canvas(assignment: Assignment, pools: Iterable[Sequence[Sequence[Part]]]) -> bytes:
    """An assignment as a zip for Canvas. Each pool holds the variants of one question."""
    quiz = f"gametree_{digest(assignment.text)}"
    root = Element("questestinterop", xmlns=_QTI)
    assessment = _add(root, "assessment", ident=quiz, title=assignment.title)
    top = _add(assessment, "section", ident="root_section")
    images: dict[str, bytes] = {}
    elements: dict[str, str] = {}  # the HTML that shows each image
    total = 0.0
    for variants in (variants for pool in pools for variants in zip(*pool, strict=True)):
        label, points = variants[0].label, variants[0].points
        total += points
        group = _add(top, "section", ident=f"{quiz}_{label}", title=f"Question {label}")
        selection = _add(group, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", f"{points:g}")
        for number, part in enumerate(variants, 1):
            own = f"-{label}" if part.exercise.has_own_figure else ""
            file = f"images/{quiz}-{part.question}-{number}{own}.png"
            if part.exercise.has_figure and file not in images:
                address = f"%24IMS-CC-FILEBASE%24/{file}"
                elements[file], images[file] = image_of(part.exercise, address)
            item = _add(group, "item", ident=f"{quiz}_{label}_{number}", title=f"Question {label}")
            above = paragraph_of(part.exercise.introduction) + elements.get(file, "")
            _fill_item(item, task_of(part.exercise, assignment.is_withheld), above, points)
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    documents = {
        "imsmanifest.xml": _manifest(quiz, questions, [settings, *images]),
        questions: root,
        settings: _settings(quiz, assignment, total),
    }
    return to_zip({name: _to_xml(document) for name, document in documents.items()} | images)


def _settings(quiz: str, assignment: Assignment, points: float) -> Element:
    settings = Element("quiz", identifier=quiz, xmlns=_CANVAS)
    _add(settings, "title", assignment.title)
    if assignment.instructions:
        _add(settings, "description", paragraph_of(assignment.instructions))
    _add(settings, "quiz_type", "assignment")
    _add(settings, "points_possible", f"{points:g}")
    _add(settings, "shuffle_answers", "false")
    _add(settings, "allowed_attempts", "1")
    _add(settings, "show_correct_answers", "false" if assignment.is_withheld else "true")
    if assignment.is_withheld:
        _add(settings, "hide_results", "always")
    return settings


def _manifest(quiz: str, questions: str, others: Sequence[str]) -> Element:
    """The list of the zip's files. The first of the `others` has the quiz's settings."""
    manifest = Element("manifest", identifier=f"{quiz}_manifest", xmlns=_MANIFEST)
    about = _add(manifest, "metadata")
    _add(about, "schema", "IMS Content")
    _add(about, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    first = _add(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2")
    _add(first, "file", href=questions)
    _add(first, "dependency", identifierref=f"{quiz}_0")
    for number, file in enumerate(others):
        kind = "webcontent" if number else _META
        resource = _add(resources, "resource", identifier=f"{quiz}_{number}", type=kind, href=file)
        _add(resource, "file", href=file)
    return manifest


def _fill_item(item: Element, task: GapQuestion, above: str, points: float) -> None:
    first = task.gaps[0]
    kind = _TYPES[first.kind] if len(task.gaps) == 1 else _BLANKS
    html = above + task.prompt
    if kind == _BLANKS:
        html += "".join(f"<p>{as_html(g.label)} [gap{n}]</p>" for n, g in enumerate(task.gaps, 1))
    fields = _add(item, "itemmetadata/qtimetadata")
    for label, entry in ("question_type", kind), ("points_possible", f"{points:g}"):
        field = _add(fields, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    shown = _add(item, "presentation")
    _add(shown, "material/mattext", html, texttype="text/html")
    marking = _add(item, "resprocessing")
    _add(
        marking, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"
    )

    def comment(ident: str, html: str, test: str, text: str | None = None, **more: str) -> None:
        condition = SubElement(marking, "respcondition", {"continue": "Yes"})
        _add(condition, f"conditionvar/{test}", text, **more)
        _add(condition, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        feedback = _add(item, "itemfeedback", ident=ident)
        _add(feedback, "flow_mat/material/mattext", html, texttype="text/html")

    if task.worked:  # this comment is for every answer, the partly right ones too
        comment("general_fb", task.worked, "other")
    for number, choice in enumerate(first.choices, 1):
        if choice in first.told and choice not in first.right:
            told = f"<p>{as_html(first.told[choice])}</p>"
            comment(f"{number}_fb", told, "varequal", str(number), respident="response1")
    if kind == _BLANKS:
        _add_blanks(shown, marking, task.gaps)
    elif first.choices:
        _add_choices(shown, marking, first)
    else:
        _add_number(shown, marking, first)
    # Canvas takes every number or text that is listed for a right one, so the wrong ones go here.
    if task.mistakes:
        comment("general_incorrect_fb", task.mistakes, "other")


def _add_choices(shown: Element, marking: Element, gap: Gap) -> None:
    choices = {str(number): choice for number, choice in enumerate(gap.choices, 1)}
    how_many = "Multiple" if gap.kind == "many" else "Single"
    _add_labels(_add(shown, "response_lid", ident="response1", rcardinality=how_many), choices)
    if gap.kind == "many":
        every = _add(_add_score(marking), "and")
        for ident, choice in choices.items():
            test = "varequal" if choice in gap.right else "not/varequal"
            _add(every, test, ident, respident="response1")
    else:
        for ident in (ident for ident, choice in choices.items() if choice in gap.right):
            _add(_add_score(marking), "varequal", ident, respident="response1")


def _add_number(shown: Element, marking: Element, gap: Gap) -> None:
    response = _add(shown, "response_str", ident="response1", rcardinality="Single")
    _add(_add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    number = gap.right[0]
    either = _add(_add_score(marking), "or")
    _add(either, "varequal", number, respident="response1")
    within = _add(either, "and")
    _add(within, "vargte", f"{Decimal(number) - gap.tolerance:f}", respident="response1")
    _add(within, "varlte", f"{Decimal(number) + gap.tolerance:f}", respident="response1")


def _add_blanks(shown: Element, marking: Element, gaps: Sequence[Gap]) -> None:
    for number, gap in enumerate(gaps, 1):
        response = _add(shown, "response_lid", ident=f"response_gap{number}")
        _add(response, "material/mattext", f"gap{number}")
        _add_labels(response, {str(n): text for n, text in enumerate(gap.right, 100 * number)})
        test = _add_score(marking, "Add", 100 / len(gaps))
        _add(test, "varequal", str(100 * number), respident=f"response_gap{number}")


def _add_labels(response: Element, texts: dict[str, str]) -> None:
    choices = _add(response, "render_choice")
    for ident, text in texts.items():
        label = _add(choices, "response_label", ident=ident)
        _add(label, "material/mattext", text, texttype="text/plain")


def _add_score(marking: Element, action: str = "Set", score: float = 100) -> Element:
    """Add a rule that gives a score. Returns the element to put its test in."""
    goes_on = "No" if action == "Set" else "Yes"
    condition = SubElement(marking, "respcondition", {"continue": goes_on})
    test = _add(condition, "conditionvar")
    _add(condition, "setvar", f"{score:.4g}", action=action, varname="SCORE")
    return test


def _add(parent: Element, tags: str, text: str | None = None, **attributes: str) -> Element:
    """Add elements, each inside the one before. The last has the text and the attributes."""
    for tag in tags.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib = attributes
    return parent


def _to_xml(document: Element) -> bytes:
    """A document as an indented file."""
    indent(document)
    content: bytes = tostring(document, "UTF-8", xml_declaration=True)
    return content + b"\n"
