"""A Canvas quiz as a QTI 1.2 zip. Each thing asked is a group, from which Canvas draws one."""

import hashlib
from collections.abc import Iterable, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gametree.extras.homework.assignment_file import Assignment, Part
from gametree.extras.homework.gaps import Gap, GapQuestion, as_html, image_of, task_of
from gametree.files import to_zip

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_META = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_TYPES = {"one": "multiple_choice_question", "many": "multiple_answers_question"}


def to_canvas(assignment: Assignment, pools: Iterable[Sequence[Sequence[Part]]]) -> bytes:
    """Each pool holds the variants of one question."""
    quiz = f"gametree_{hashlib.sha256(assignment.text.encode(errors='replace')).hexdigest()[:16]}"
    root, images, total = Element("questestinterop", xmlns=_QTI), dict[str, bytes](), 0.0
    assessment = SubElement(root, "assessment", ident=quiz, title=assignment.title)
    top, elements = SubElement(assessment, "section", ident="root_section"), {}
    for pool in pools:
        for variants in zip(*pool, strict=True):
            label, question, points, _ = variants[0]
            group = SubElement(top, "section", ident=f"{quiz}_{label}", title=f"Question {label}")
            selection = _path(group, "selection_ordering/selection")
            _path(selection, "selection_number", "1")
            _path(selection, "selection_extension/points_per_item", f"{points:g}")
            total += points
            for number, (_, _, _, exercise) in enumerate(variants, 1):
                own = f"-{label}" * (exercise.ask == "next_step")
                if (file := f"images/{quiz}-{question}-{number}{own}.png") not in images:
                    elements[file], images[file] = image_of(
                        exercise, f"%24IMS-CC-FILEBASE%24/{file}"
                    )
                ident, title = f"{quiz}_{label}_{number}", f"Question {label}"
                item = SubElement(group, "item", ident=ident, title=title)
                _fill(item, task_of(exercise, assignment.is_withheld), elements[file], points)
    meta = Element("quiz", identifier=quiz, xmlns=_CANVAS)
    settings = {
        "title": assignment.title,
        "quiz_type": "assignment",
        "points_possible": f"{total:g}",
        "shuffle_answers": "false",
        "allowed_attempts": "1",
        "show_correct_answers": str(not assignment.is_withheld).lower(),
    }
    if assignment.is_withheld:
        settings["hide_results"] = "always"
    for tag, text in settings.items():
        _path(meta, tag, text)
    documents = {f"{quiz}/{quiz}.xml": root, f"{quiz}/assessment_meta.xml": meta}
    documents = {"imsmanifest.xml": _manifest(quiz, *documents, images=images)} | documents
    return to_zip({name: _serialised(document) for name, document in documents.items()} | images)


def _manifest(quiz: str, questions: str, meta: str, *, images: Iterable[str]) -> Element:
    manifest = Element("manifest", identifier=f"{quiz}_manifest", xmlns=_MANIFEST)
    about = SubElement(manifest, "metadata")
    _path(about, "schema", "IMS Content")
    _path(about, "schemaversion", "1.1.3")
    SubElement(manifest, "organizations")
    resources = SubElement(manifest, "resources")
    first = SubElement(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2")
    SubElement(first, "file", href=questions)
    SubElement(first, "dependency", identifierref=f"{quiz}_0")
    for number, file in enumerate([meta, *images]):
        kind = "webcontent" if number else _META
        entry = SubElement(
            resources, "resource", identifier=f"{quiz}_{number}", type=kind, href=file
        )
        SubElement(entry, "file", href=file)
    return manifest


def _fill(item: Element, task: GapQuestion, image: str, points: float) -> None:
    first, html = task.gaps[0], image + task.prompt
    is_number = len(task.gaps) == 1 and first.kind == "number"
    kind = _TYPES.get(first.kind, "numerical_question" if is_number else "")
    if not kind:
        html += "".join(f"<p>{as_html(g.label)} [gap{n}]</p>" for n, g in enumerate(task.gaps, 1))
    fields = _path(item, "itemmetadata/qtimetadata")
    about = {"question_type": kind or "fill_in_multiple_blanks_question"}
    for label, entry in (about | {"points_possible": f"{points:g}"}).items():
        field = SubElement(fields, "qtimetadatafield")
        _path(field, "fieldlabel", label)
        _path(field, "fieldentry", entry)
    shown, marking = SubElement(item, "presentation"), SubElement(item, "resprocessing")
    _path(shown, "material/mattext", html, texttype="text/html")
    score = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}
    _path(marking, "outcomes/decvar", **score)

    def tell(ident: str, html: str, test: str, text: str | None = None, **more: str) -> None:
        condition = SubElement(marking, "respcondition", {"continue": "Yes"})
        _path(condition, f"conditionvar/{test}", text, **more)
        SubElement(condition, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        feedback = SubElement(item, "itemfeedback", ident=ident)
        _path(feedback, "flow_mat/material/mattext", html, texttype="text/html")

    if task.worked:  # this comment is for every answer, the partly right ones too
        tell("general_fb", task.worked, "other")
    if first.choices:
        for number, choice in enumerate(first.choices, 1):
            if choice in first.told and choice not in first.right:
                told = f"<p>{as_html(first.told[choice])}</p>"
                tell(f"{number}_fb", told, "varequal", str(number), respident="response1")
        _choices(shown, marking, first)
    elif is_number:
        _number(shown, marking, first)
    else:
        _blanks(shown, marking, task.gaps)
    # Canvas takes every number or text that is listed for a right one, so the wrong ones go here.
    if task.mistakes:
        tell("general_incorrect_fb", task.mistakes, "other")


def _choices(shown: Element, marking: Element, gap: Gap) -> None:
    many = "Multiple" if gap.kind == "many" else "Single"
    response = SubElement(shown, "response_lid", ident="response1", rcardinality=many)
    _labels(response, {str(number): choice for number, choice in enumerate(gap.choices, 1)})
    every = _path(_scoring(marking), "and") if gap.kind == "many" else None
    for number, choice in enumerate(gap.choices, 1):
        test = "varequal" if choice in gap.right else "not/varequal"
        if every is not None or choice in gap.right:
            parent = _scoring(marking) if every is None else every
            _path(parent, test, str(number), respident="response1")


def _number(shown: Element, marking: Element, gap: Gap) -> None:
    response = SubElement(shown, "response_str", ident="response1", rcardinality="Single")
    SubElement(
        SubElement(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1"
    )
    either = _path(_scoring(marking), "or")
    _path(either, "varequal", gap.right[0], respident="response1")
    within = SubElement(either, "and")
    for test, sign in ("vargte", -1), ("varlte", 1):
        end = Decimal(gap.right[0]) + sign * gap.tolerance
        _path(within, test, f"{end:f}", respident="response1")


def _blanks(shown: Element, marking: Element, gaps: Sequence[Gap]) -> None:
    for number, gap in enumerate(gaps, 1):
        response = SubElement(shown, "response_lid", ident=f"response_gap{number}")
        _path(response, "material/mattext", f"gap{number}")
        _labels(response, {str(100 * number + n): text for n, text in enumerate(gap.right)})
        test = _scoring(marking, "Add", 100 / len(gaps))
        _path(test, "varequal", str(100 * number), respident=f"response_gap{number}")


def _labels(response: Element, texts: dict[str, str]) -> None:
    choices = SubElement(response, "render_choice")
    for ident, text in texts.items():
        label = SubElement(choices, "response_label", ident=ident)
        _path(label, "material/mattext", text, texttype="text/plain")


def _scoring(marking: Element, action: str = "Set", score: float = 100) -> Element:
    """The element to put the test in."""
    condition = SubElement(
        marking, "respcondition", {"continue": "No" if action == "Set" else "Yes"}
    )
    test = SubElement(condition, "conditionvar")
    _path(condition, "setvar", f"{score:.4g}", action=action, varname="SCORE")
    return test


def _path(parent: Element, tags: str, text: str | None = None, **attributes: str) -> Element:
    """New elements, each inside the one before. The last has the text and the attributes."""
    for tag in tags.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def _serialised(document: Element) -> bytes:
    indent(document)
    content: bytes = tostring(document, "UTF-8", xml_declaration=True)
    return content + b"\n"
