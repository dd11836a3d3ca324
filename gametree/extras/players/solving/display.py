"""How a solved game and a played game show themselves in a notebook."""

from typing import Any

from gametree.extras.players.matches.game_replay import game_scene
from gametree.extras.players.matches.referee import GameRecord
from gametree.extras.players.solving.scene_stepper import SceneStepper
from gametree.extras.players.solving.solution import Solution
from gametree.extras.players.solving.solution_table import TableStepper


def display_solution(solution: Solution) -> Any:
    return TableStepper(solution)._repr_mimebundle_()


def display_game(record: GameRecord) -> Any:
    return SceneStepper(game_scene(record), record, width=600)._repr_mimebundle_()
