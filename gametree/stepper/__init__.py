"""The widget that steps through a Scene, and what every other widget is built on."""
