"""Features on top of the core. Each folder has its own logic, pictures, questions and widget."""
