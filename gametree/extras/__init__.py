"""Features on top of the core. Each folder has its own logic, pictures, questions and widget."""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach(__name__, submodules=["games"])  # for gt.games
