"""`gametree lab`: copying the course without losing anyone's work, and opening it."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gametree as gt
from command import refusal
from gametree.course import COURSE, FIRST_PAGE, RECORD, copy_course, split_arguments
from lab import PATIENCE, Notebook, serve


def release(folder, **notebooks):
    folder.mkdir(exist_ok=True)
    for name, text in notebooks.items():
        (folder / f"01-{name}.ipynb").write_text(text)
    return folder


def contents(folder):
    return {path.stem[3:]: path.read_text() for path in folder.glob("*.ipynb")}


def test_an_upgrade_replaces_only_what_nobody_changed(tmp_path):
    course, mine = release(tmp_path / "course", a="1", b="1", c="1", d="1"), tmp_path / "x" / "y"
    copy_course(mine, course)
    release(mine, b="my b", c="my c", notes="my notes")
    (mine / "01-d.ipynb").unlink()
    release(course, a="2", b="2", e="2")
    said = copy_course(mine, course)
    assert contents(mine) == {
        "a": "2",
        "b": "my b",
        "c": "my c",
        "d": "1",
        "e": "2",
        "notes": "my notes",
    }
    assert said[0].startswith("Updated 01-a.ipynb")
    assert said[1].startswith("Kept your 01-b.ipynb. This release has another version")
    assert said[2:5] == ["Kept your 01-c.ipynb", "Copied 01-d.ipynb", "Copied 01-e.ipynb"]
    assert copy_course(mine, course) == [said[1], said[2], said[-1]]


def test_a_record_of_version_1_still_tells_an_unchanged_copy(tmp_path):
    course, mine = release(tmp_path / "course", a="2"), release(tmp_path / "mine", a="1")
    sample = Path(__file__).parent / "fixtures" / "course-v1.json"
    (mine / RECORD).write_bytes(sample.read_bytes())
    copy_course(mine, course)
    assert contents(mine) == {"a": "2"}


@pytest.mark.parametrize("record", [b"", b"\xff", b"[]", b'{"version": 1, "files": 3}'])
def test_with_a_damaged_record_nothing_is_overwritten(tmp_path, record):
    course, mine = release(tmp_path / "course", a="2"), release(tmp_path / "mine", a="1")
    (mine / RECORD).write_bytes(record)
    copy_course(mine, course)
    assert contents(mine) == {"a": "1"}


def test_the_course_itself_is_opened_as_it_is(tmp_path):
    copy_course(release(tmp_path, a="1"), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["01-a.ipynb"]


def test_what_its_user_left_in_a_checkout_is_not_handed_out(tmp_path):
    course = release(tmp_path / "course", a="1")
    for name in ("my-lecture.pptx", "gametree-answers.json", "Untitled.ipynb", "01-a-Copy1.ipynb"):
        (course / name).touch()
    copy_course(tmp_path / "mine", course)
    assert {path.name for path in (tmp_path / "mine").iterdir()} == {"01-a.ipynb", RECORD}


def test_a_missing_course_is_reported(tmp_path):
    with pytest.raises(gt.GameTreeError, match="Install gametree again"):
        copy_course(tmp_path / "mine", tmp_path / "nothing")


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "gametree-course", ""),
        ("--port 9000", "gametree-course", "--port 9000"),
        ("mine --port 9000 --no-browser", "mine", "--port 9000 --no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--allow-root mine -y", "mine", "--allow-root -y"),
        ("--port=9000 ~/mine", "~/mine", "--port=9000"),
    ],
)
def test_the_folder_is_told_from_the_options(typed, folder, options):
    assert split_arguments(typed.split()) == (Path(folder).expanduser(), options.split())


@pytest.mark.parametrize(
    ("folders", "complaint"), [(["taken"], "it is a file"), (["my", "course"], "Put quotes")]
)
def test_a_bad_folder_exits_with_2(tmp_path, monkeypatch, folders, complaint):
    (tmp_path / "taken").touch()
    monkeypatch.chdir(tmp_path)
    assert complaint in refusal("lab", *folders)


def test_lab_opens_a_copy_at_its_first_page_behind_a_token(tmp_path, browser):
    mine = tmp_path / "my cöurse"
    command = [sys.executable, "-m", "gametree", "lab", str(mine)]
    with serve(command, tmp_path) as server, browser.new_page() as page:
        assert server.folder.samefile(mine)
        assert page.request.get(f"{server.url}api/contents").status == 403
        page.set_default_timeout(PATIENCE * 1000)
        # This is the file that Jupyter gives to the user's browser.
        page.goto(next(tmp_path.glob("runtime/jpserver-*-open.html")).as_uri())
        Notebook(page, mine / FIRST_PAGE).wait_until_idle()
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(FIRST_PAGE)
    assert {path.name for path in mine.glob("*.ipynb")} == {
        path.name for path in COURSE.glob("[0-9]*.ipynb") if "-Copy" not in path.name
    }
