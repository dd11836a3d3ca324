"""Finding the same moment in two searches, so that an edit leaves the view where it was."""

from gametree.search.trace import Trace


def matching_step(old: Trace, step: int, new: Trace) -> int:
    """The fine step of `new` that is the same moment as `step` of `old`.

    It is the cut that now skips the step's node, or else the same event, or else the last event
    before it that still happens. Where the leaves come in another order, it is the moment at
    which as many have been read, so that the view gives away no more than it did.
    """
    if step == 0 or not new.is_searched:
        return 0
    if step == len(old) - 1:
        return len(new) - 1
    so_far = old.events[: step + 1]
    if not _read_in_same_order(old, new):
        count = sum(event.kind == "read" for event in so_far)
        reads = [0, *(at for at, event in enumerate(new.events) if event.kind == "read")]
        return reads[count] if count < len(reads) else len(new) - 1
    for at, state in new.history.changes(so_far[-1].child or so_far[-1].node):
        if state.status == "pruned":
            return at
    places = {(event.kind, event.node, event.child): at for at, event in enumerate(new.events)}
    earlier = ((event.kind, event.node, event.child) for event in reversed(so_far))
    return next((places[event] for event in earlier if event in places), 0)


def cause_of(trace: Trace, step: int) -> int:
    """The read or the cut that a coarse step is about. The rest of the step follows from it."""
    causes = (at for at in range(step, 0, -1) if trace.events[at].kind in ("read", "cut"))
    return next(causes, 0)


def _read_in_same_order(old: Trace, new: Trace) -> bool:
    """Whether the two searches share some leaves, and read those in the same order."""
    shared = set(old.evaluated) & set(new.evaluated)
    before = [leaf for leaf in old.evaluated if leaf in shared]
    return bool(shared) and before == [leaf for leaf in new.evaluated if leaf in shared]
