"""An exercise's name, as the quiz shows it."""

from playwright.sync_api import expect


def test_a_name_gets_a_full_stop_only_if_it_needs_one(lab):
    ask = "gt.exercise(gt.load('exam'), 'value', name={!r}, save=False)".format
    notebook = lab.open(["import gametree as gt", ask("Who wins?"), ask("Question 1")])
    expect(notebook.output(1)).to_contain_text("Who wins? What")
    expect(notebook.output(2)).to_contain_text("Question 1. What")
