"""A solution that earns all the automatic marks. Do not give this file to students."""

import math

import gametree as gt

game = gt.games.Othello()


def minimax(node):
    if node.kind == "leaf":
        return node.value
    values = [minimax(child) for child in node.children]
    return max(values) if node.kind == "max" else min(values)


def alphabeta(node, alpha=-math.inf, beta=math.inf):
    if node.kind == "leaf":
        return node.value
    best = -math.inf if node.kind == "max" else math.inf
    for child in node.children:
        value = alphabeta(child, alpha, beta)
        if node.kind == "max":
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def expectiminimax(node):
    if node.kind == "leaf":
        return node.value
    if node.kind == "chance":
        return sum(child.probability * expectiminimax(child) for child in node.children)
    values = [expectiminimax(child) for child in node.children]
    return max(values) if node.kind == "max" else min(values)


def evaluate(state, player):
    weights = {"discs": 1, "mobility": 2, "corners": 20, "beside corners": -6}
    features = game.features
    return sum(weights[name] * features[name](state, player) for name in weights) / 1000
