"""The widget in which a student answers an exercise."""
